"""Documents as JSON lines, each with a `text` and its `toponyms`."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Any

from event_detection.errors import UserError
from event_detection.places.geoparser import find_places, resolve_spans
from event_detection.places.recognition.mentions import Wording
from event_detection.settings.places import PlaceSettings

Document = dict[str, Any]
LINES_AT_ONCE = 5000
# Half of an emoji, where a text was cut short. It is no valid Unicode, but offsets count it.
LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def geoparse_lines(
    lines: Iterable[str], source: str, settings: PlaceSettings, given_spans: bool, wordings: Collection[Wording]
) -> Iterator[bytes]:
    """Batches of lines, with their `toponyms` replaced and their other fields as they were."""
    documents = _read(lines, source, given_spans)
    while batch := list(islice(documents, LINES_AT_ONCE)):
        texts = [LONE_SURROGATE.sub("\ufffd", document["text"] or "") for document in batch]
        if given_spans:
            spans = [(row, each["start"], each["end"]) for row, one in enumerate(batch) for each in one["toponyms"]]
            found = resolve_spans(texts, spans, settings).to_pylist()
            by_span = {(each["text_row"], each["start"], each["end"]): each for each in found}
            found = [by_span[span] for span in spans]
        else:
            found = find_places(texts, settings, wordings).to_pylist()
        for document in batch:
            document["toponyms"] = []
        for each in found:
            batch[each["text_row"]]["toponyms"].append(_toponym(each, texts[each["text_row"]]))
        yield "".join(json.dumps(document) + "\n" for document in batch).encode()


def _toponym(mention: dict[str, Any], text: str) -> dict[str, Any]:
    start, end = mention["start"], mention["end"]
    facts = {name: mention[name] for name in ("geonameid", "lat", "lon", "country", "confidence")}
    return {"start": start, "end": end, "name": text[start:end], "place": mention["name"], **facts}


def _read(lines: Iterable[str], source: str, given_spans: bool) -> Iterator[Document]:
    try:
        for number, line in enumerate(lines, 1):
            if line.strip():
                yield _parse(line, f"{source}, line {number}", given_spans)
    except UnicodeDecodeError as error:
        raise UserError(f"{source} is not UTF-8 text. Save it as UTF-8.") from error


def _parse(line: str, where: str, given_spans: bool) -> Document:
    cure = 'Write one object on each line, like {"text": "Floods in Kerala"}.'
    try:
        document = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{where}: this is not JSON. {cure}") from error
    if not isinstance(document, dict) or not isinstance(document.get("text", 0), str | None):
        raise UserError(f'{where}: there is no "text". {cure}')
    if given_spans and not _has_spans(document):
        raise UserError(
            f'{where}: --given-spans needs a list "toponyms", each with a "start" and "end" inside the text.'
        )
    return document


def _has_spans(document: Document) -> bool:
    def is_span(toponym: object) -> bool:
        match toponym:
            case {"start": int(start), "end": int(end)}:
                return 0 <= start <= end <= len(document["text"] or "")
        return False

    return isinstance(document.get("toponyms"), list) and all(map(is_span, document["toponyms"]))
