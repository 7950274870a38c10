"""XML, such as feeds and the Stack Exchange dump. Each record becomes a JSON object of its attributes and children."""

import json
import re
from collections.abc import Iterator
from html.entities import name2codepoint
from typing import Any
from xml.etree.ElementTree import Element, ParseError, XMLPullParser, tostring
from xml.parsers.expat import errors

from event_detection.errors import UserError
from event_detection.ingest import limits
from event_detection.ingest.chunks import Chunk, Form
from event_detection.ingest.formats import Export, Xml
from event_detection.ingest.mapping import Mapper
from event_detection.ingest.markup import html_text
from event_detection.ingest.readers.json_records import json_rows
from event_detection.ingest.samples import SAMPLE_RECORDS, Sample

# Feeds use HTML's entities, which XML does not know.
FOREIGN_ENTITY = re.compile(rb"&(?!lt;|gt;|amp;|quot;)([A-Za-z]\w{1,8});")
CUT_OFF = {
    errors.codes[message]
    for message in (
        errors.XML_ERROR_NO_ELEMENTS,
        errors.XML_ERROR_UNCLOSED_TOKEN,
        errors.XML_ERROR_PARTIAL_CHAR,
        errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}
FEED_BYTES = 64 * 1024


def read_xml(blocks: Iterator[bytes], mapper: Mapper) -> Iterator[Chunk]:
    document = _Document(mapper)
    chunk, done = None, 0
    try:
        for block in blocks:
            records = document.feed(block)
            if records:
                mapping = chunk.mapping if chunk else mapper.choose(Sample(records[:SAMPLE_RECORDS]), document.export)
                chunk = Chunk("XML", Form.JSON, mapping, json_rows(list(map(json.dumps, records)), done))
                done += len(records)
                yield chunk
        document.parser.close()
    except ParseError as error:
        if not chunk or error.code not in CUT_OFF:
            raise UserError(f"record {document.records + 1}: the XML is broken ({error}).") from error
        rows = json_rows([], done)
        rows.rejects.append((done + 1, "the file is cut off here"))
        yield Chunk("XML", Form.JSON, chunk.mapping, rows)
    except (ValueError, LookupError) as error:
        raise UserError(f"the XML's encoding cannot be read ({error}). Save it as UTF-8.") from error


class _Document:
    """Keeps only the record that is being read. Without a description, records are the children of the root."""

    def __init__(self, mapper: Mapper) -> None:
        self.parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
        self.export: Export | None = None
        self.records = 0
        self._mapper = mapper
        self._layout = Xml()
        self._open: list[Element] = []
        self._record: Element | None = None
        self._unfinished_bytes = 0

    def feed(self, block: bytes) -> list[dict[str, Any]]:
        block = FOREIGN_ENTITY.sub(_numbered, block if self._open or self._unfinished_bytes else block.lstrip())
        records = []
        for start in range(0, len(block), FEED_BYTES):
            self._unfinished_bytes += FEED_BYTES
            if self._unfinished_bytes > limits.RECORD_BYTES:
                raise UserError(f"record {self.records + 1}: {limits.RECORD_TOO_LONG}.")
            self.parser.feed(block[start : start + FEED_BYTES])
            for event, element in self.parser.read_events():  # type: ignore[misc]
                if event == "start":
                    self._start(element)  # type: ignore[arg-type]
                elif self._open.pop() is self._record:
                    records.append(self._finish(self._record))
        return records

    def _start(self, element: Element) -> None:
        name = _local(element.tag)
        if not self._open:
            if name.lower() == "html":
                raise UserError("this is a web page, not an export. Export the posts as JSON or CSV.")
            described = (each for each in self._mapper.descriptions() if each.xml and name in each.xml.roots)
            self.export = next(described, None)
            self._layout = (self.export and self.export.xml) or Xml()
        elif self._record is None and self._layout.record in (name, ""):
            self._record = element
        elif len(self._open) > limits.NESTING:
            raise UserError(f"record {self.records + 1}: {limits.TOO_DEEP}.")
        self._open.append(element)

    def _finish(self, record: Element) -> dict[str, Any]:
        self._open[-1].remove(record)
        self._record, self._unfinished_bytes = None, 0
        self.records += 1
        return self._fields(record)

    def _fields(self, element: Element) -> dict[str, Any]:
        fields: dict[str, Any] = {_local(name): value for name, value in element.attrib.items()}
        namespace = element.tag.rpartition("}")[0]
        # Of `title` and `itunes:title`, the record's own comes first and is kept.
        for child in sorted(element, key=lambda each: each.tag.rpartition("}")[0] != namespace):
            name = _local(child.tag)
            if name in self._layout.lists:
                fields.setdefault(name, []).append(self._value(child))
            elif name not in fields:
                fields[name] = _typed_text(child) if name in self._layout.typed else self._value(child)
        return fields

    def _value(self, element: Element) -> Any:
        if (element.text or "").strip() or not (len(element) or element.attrib):
            return _inner_text(element)
        return self._fields(element)


def _typed_text(element: Element) -> str:
    kind = element.get("type", "")
    if kind == "xhtml":
        for each in element.iter():
            each.tag = _local(each.tag)
        return html_text(tostring(element, encoding="unicode"))
    return html_text(_inner_text(element)) if "html" in kind else _inner_text(element)


def _inner_text(element: Element) -> str:
    return "".join(element.itertext()).strip()


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _numbered(entity: re.Match[bytes]) -> bytes:
    code = name2codepoint.get(entity[1].decode())
    return b"&#%d;" % code if code else entity[0]
