"""JSON: one record a line, a list of records, or a document or API response with such a list in it."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Any

import numpy as np
import pyarrow as pa

from event_detection.arrays import to_strings
from event_detection.errors import UserError
from event_detection.ingest.chunks import Chunk, Form, Rows
from event_detection.ingest.formats import Export, Page, split_path
from event_detection.ingest.mapping import Mapper, Mapping, UnclearFields
from event_detection.ingest.readers.json_records import key_before, split_lines, split_values
from event_detection.ingest.readers.json_structure import OPEN_LIST, OPEN_OBJECT, find_structure
from event_detection.ingest.samples import SAMPLE_RECORDS, Sample, parse_json, value_at

# Comments, a code fence, and the assignment that starts the files of a Twitter archive.
PREAMBLE = r"\A(?:\s*(?://|```)[^\n]*\n)*(?:\s*window\.[\w.]+\s*=)?"
FIRST_LINES = re.compile(rb"\s*([^\n]*)\n\s*(\S)")
MOST_LISTS_TRIED = 20

Splitter = Callable[[Iterator[bytes]], Iterator[Rows]]


@dataclass(frozen=True)
class Reading:
    """One way to read a file, tried on its first block."""

    split: Splitter
    mapping: Mapping
    # What it makes of the first block.
    rows: Iterator[Rows]
    is_single_record: bool


def read_json(blocks: Iterator[bytes], mapper: Mapper) -> Iterator[Chunk]:
    head, *second = islice(blocks, 2)
    head = re.sub(PREAMBLE.encode(), b"", head)
    is_list = re.match(rb"\s*\[", head) is not None
    is_lines = not is_list and _is_lines(head)
    if is_lines and not second and not head.endswith(b"\n"):
        head += b"\n"
    if is_list and re.fullmatch(rb"\s*\[\s*\][\s;]*", head):
        return
    reading = _choose_reading(head, split_lines if is_lines else partial(split_values, depth=int(is_list)), mapper)
    for rows in reading.split(chain([head], second, blocks)) if second else reading.rows:
        yield Chunk("JSON Lines" if is_lines else "JSON", Form.JSON, reading.mapping, rows)


def _is_lines(head: bytes) -> bool:
    if not (found := FIRST_LINES.match(head)):
        return False
    first_line = found[1].rstrip()
    return first_line.endswith(b"}") or (found[2] == b"{" and not first_line.endswith((b"[", b",", b":")))


def _choose_reading(head: bytes, outermost: Splitter, mapper: Mapper) -> Reading:
    """The outermost values if they are posts, and else the first list in them that holds posts."""
    problems: list[UserError] = []
    fallback = None
    try:
        fallback = _try_reading(head, outermost, mapper)
        # A lone object with a title and a date is more likely the wrapping of posts than a post.
        if fallback.mapping.export or not fallback.is_single_record:
            return fallback
    except UserError as problem:
        problems.append(problem)
    for depth, key in _inner_lists(head):
        try:
            return _try_reading(head, partial(split_values, depth=depth, key=key), mapper)
        except UserError as problem:
            problems.append(problem)
    if fallback:
        return fallback
    is_wrapper = (
        not isinstance(problems[0], UnclearFields) or len(list(islice(outermost(iter([head])), 1))[0].table) == 1
    )
    raise problems[1] if is_wrapper and len(problems) > 1 else problems[0]


def _try_reading(head: bytes, split: Splitter, mapper: Mapper, export: Export | None = None) -> Reading:
    rows = split(iter([head]))
    first = next(rows, None)
    texts = first.table[:SAMPLE_RECORDS].column(0).to_pylist() if first else []
    sample = Sample([record for record in map(parse_json, texts) if isinstance(record, dict)])
    for each in mapper.descriptions() if not export else ():
        if each.page and sample.has_any(each.page.recognise):
            return _try_reading(head, partial(_split_pages, split, each.page), mapper, each)
    if not first or not (sample.records or export):
        position, reason = min(first.rejects) if first and first.rejects else (1, "it is not a whole JSON object")
        raise UserError(f"record {position}: {reason}.")
    return Reading(split, mapper.choose(sample, export), chain([first], rows), len(texts) == 1)


def _inner_lists(head: bytes) -> list[tuple[int, bytes]]:
    """The depth and key of each list of objects, outermost first."""
    structure = find_structure(head)
    starts = np.flatnonzero((structure.marks[:-1] == OPEN_LIST) & (structure.marks[1:] == OPEN_OBJECT))
    starts = starts[np.argsort(structure.depths[starts], kind="stable")][:10_000]
    found = ((int(structure.depths[start]), key_before(head, structure.places[start])) for start in starts)
    return list(dict.fromkeys((depth, key) for depth, key in found if key is not None))[:MOST_LISTS_TRIED]


def _split_pages(split: Splitter, page: Page, blocks: Iterator[bytes]) -> Iterator[Rows]:
    """Records are numbered through all pages, and a broken page counts as one."""
    done = 0
    for rows in split(blocks):
        texts: list[str] = []
        for text in rows.table.column(0).to_pylist():
            response = parse_json(text)
            texts += map(json.dumps, _records_of(response, page)) if isinstance(response, dict) else [text]
        records = json_rows(texts, done)
        done += len(texts)
        records.rejects = [(done + number, reason) for number, (_, reason) in enumerate(rows.rejects, 1)]
        done += len(rows.rejects)
        yield records


def _records_of(response: dict[str, Any], page: Page) -> list[Any]:
    records = _as_list(value_at(response, split_path(page.records)))
    for lookup in page.lookups:
        items = _as_list(value_at(response, split_path(lookup.among)))
        by_id = {str(item.get("id")): item for item in items if isinstance(item, dict)}
        id_path, target = split_path(lookup.id), split_path(lookup.into)
        for record in records:
            if item := by_id.get(str(value_at(record, id_path))):
                if isinstance(present := value_at(record, target), dict):
                    present.update(item | present)
                elif isinstance(parent := value_at(record, target[:-1]), dict):
                    parent[target[-1]] = item
    return records


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def json_rows(texts: list[str], done: int) -> Rows:
    return Rows(pa.Table.from_arrays([to_strings(texts)], ["record"]), np.arange(done + 1, done + len(texts) + 1))
