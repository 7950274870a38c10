"""JSON: one record a line, a list of records, or a document or API response with such a list in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice

import numpy as np

from event_detection.errors import UserError
from event_detection.ingest import limits
from event_detection.ingest.chunks import Chunk, Form, Rows
from event_detection.ingest.formats import Export
from event_detection.ingest.mapping import Mapper, Mapping, UnclearFields, UnclearTime
from event_detection.ingest.names import fold, kinds_among
from event_detection.ingest.readers.json_lines import split_lines
from event_detection.ingest.readers.json_lists import key_before, split_values
from event_detection.ingest.readers.json_pages import split_pages
from event_detection.ingest.readers.json_records import Splitter
from event_detection.ingest.readers.json_structure import OPEN_LIST, OPEN_OBJECT, find_structure
from event_detection.ingest.readers.streams import BLOCK_BYTES
from event_detection.ingest.samples import SAMPLE_RECORDS, Sample, parse_json

# Comments, a code fence, and the assignment that starts the files of a Twitter archive.
PREAMBLE = r"\A(?:\s*(?://|```)[^\n]*\n)*(?:\s*window\.[\w.]+\s*=)?"
FIRST_LINES = re.compile(rb"\s*+([^\n]*+)\n\s*+(\S)")
MOST_LISTS_TRIED = 20
# How much of a head is looked at in one go. Recoding to UTF-8 can make a block grow.
HEAD_BYTES = 2 * BLOCK_BYTES


@dataclass(frozen=True)
class Reading:
    """One way to read a file, tried on its head."""

    split: Splitter
    mapping: Mapping
    # What it makes of the head.
    rows: Iterator[Rows]


def read_json(blocks: Iterator[bytes], mapper: Mapper) -> Iterator[Chunk]:
    head, *ahead = islice(blocks, 2)
    head = re.sub(PREAMBLE.encode(), b"", head)
    if not ahead and _is_empty(head):
        return
    try:
        reading = _choose_reading(head, mapper, is_whole=not ahead)
    except UserError:
        if not ahead:
            raise
        # The first record may be as long as the limit allows.
        head = b"".join([head, *ahead, *islice(blocks, limits.RECORD_BYTES // BLOCK_BYTES)])
        ahead = list(islice(blocks, 1))
        reading = _choose_reading(head, mapper, is_whole=not ahead)
    for rows in reading.split(chain([head], ahead, blocks)) if ahead else reading.rows:
        yield Chunk("JSON", Form.JSON, reading.mapping, rows)


def _is_empty(data: bytes) -> bool:
    """Nothing, an empty list, or a document with no posts in its list and no text of its own."""
    if re.fullmatch(rb"\s*+(\[\s*+\][\s;]*+)?", data):
        return True
    document = parse_json(data.decode(errors="replace")) if re.search(rb"\[\s*+\]", data[:1000]) else None
    if not isinstance(document, dict) or kinds_among(list(document)) & {"text", "body", "time"}:
        return False
    lists = {name: value for name, value in document.items() if isinstance(value, list)}
    return "records" in kinds_among(list(lists)) and not any(lists.values())


def _choose_reading(head: bytes, mapper: Mapper, is_whole: bool) -> Reading:
    """The outermost values if they are posts, and else the lists in them that hold posts."""
    outermost: Splitter
    if re.match(rb"\s*\[", head):
        outermost, is_document = partial(split_values, depth=1), False
    elif _is_lines(head):
        outermost, is_document = split_lines, False
        head += b"\n" * is_whole
    else:
        outermost, is_document = partial(split_values, depth=0), True
    try:
        reading = _try_reading(head, outermost, mapper)
    except UserError as problem:
        # These are the posts, so their replies must not be taken for them.
        if isinstance(problem, UnclearTime) and not is_document:
            raise
        inner = _inner_reading(head, mapper)
        if isinstance(inner, Reading):
            return inner
        raise (inner if is_document and inner else problem) from None
    # A document with no more than a title or a description is likely the wrapping of posts.
    text_names = {fold(path[-1]) for path in reading.mapping.paths("text")}
    if is_document and not reading.mapping.export and text_names <= {"title", "description", "summary"}:
        inner = _inner_reading(head, mapper)
        return inner if isinstance(inner, Reading) else reading
    return reading


def _is_lines(head: bytes) -> bool:
    if not (found := FIRST_LINES.match(head)):
        return False
    first_line = found[1].rstrip()
    return first_line.endswith(b"}") or (found[2] == b"{" and not first_line.endswith((b"[", b",", b":")))


def _inner_reading(head: bytes, mapper: Mapper) -> Reading | UserError | None:
    """Of the outermost lists that hold posts; or else what is wrong with the first list."""
    problems: dict[tuple[int, bytes], UserError] = {}
    readings = {}
    for depth, key in _inner_lists(head):
        try:
            readings[depth, key] = _try_reading(head, partial(split_values, depth=depth, is_wanted=key.__eq__), mapper)
        except UserError as problem:
            problems[depth, key] = problem
            continue
        if readings[depth, key].mapping.export:
            return readings[depth, key]
    if not readings:
        return next(iter(problems.values()), None)
    # Posts may be spread over lists by day or by channel, whose keys the head does not all show.
    depth = min(readings)[0]
    others = {key for each, key in problems if each == depth and isinstance(problems[each, key], UnclearFields)}
    return _try_reading(head, partial(split_values, depth=depth, is_wanted=lambda key: key not in others), mapper)


def _try_reading(head: bytes, split: Splitter, mapper: Mapper, export: Export | None = None) -> Reading:
    rows = split(head[start : start + HEAD_BYTES] for start in range(0, len(head), HEAD_BYTES))
    first = next(rows, None)
    texts = first.table[:SAMPLE_RECORDS].column(0).to_pylist() if first else []
    sample = Sample([record for record in map(parse_json, texts) if isinstance(record, dict)])
    for each in mapper.descriptions() if not export else ():
        if each.page and sample.has_any(each.page.recognise):
            return _try_reading(head, partial(split_pages, split, each.page), mapper, each)
    if not first or not (sample.records or export):
        position, reason = min(first.rejects) if first and first.rejects else (1, "it is not a whole JSON object")
        raise UserError(f"record {position}: {reason}.")
    return Reading(split, mapper.choose(sample, export), chain([first], rows))


def _inner_lists(head: bytes) -> list[tuple[int, bytes]]:
    """The depth and key of each list of objects, outermost first."""
    structure = find_structure(head[:HEAD_BYTES])
    starts = np.flatnonzero((structure.marks[:-1] == OPEN_LIST) & (structure.marks[1:] == OPEN_OBJECT))
    starts = starts[np.argsort(structure.depths[starts], kind="stable")][:10_000]
    found = ((int(structure.depths[start]), key_before(head, structure.places[start])) for start in starts)
    return list(dict.fromkeys(found))[:MOST_LISTS_TRIED]
