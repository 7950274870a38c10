"""Cuts JSON into the texts of its records: by lines, or at the commas of a list."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from event_detection.arrays import Bools, Ints, offsets_of, to_arrow
from event_detection.errors import UserError
from event_detection.ingest import limits
from event_detection.ingest.chunks import Rows
from event_detection.ingest.readers.json_structure import (
    CLOSE_LIST,
    COMMA,
    CURLY,
    LINE_FEED,
    OPEN_LIST,
    OPEN_OBJECT,
    Structure,
    find_structure,
)
from event_detection.ingest.readers.streams import NOT_TEXT

KEY_BEFORE = re.compile(rb'"([^"]*)"\s*:\s*\Z')
# A line is passed over up to this length. Past it, the file has no lines to speak of.
LONGEST_LINE = 4 * limits.RECORD_BYTES
SPACE = ord(" ")


def split_lines(blocks: Iterator[bytes]) -> Iterator[Rows]:
    """A record's position is its line number."""
    done, rest = 0, b""
    for block in blocks:
        if LINE_FEED not in block:
            rest += block
            if len(rest) > LONGEST_LINE:
                raise UserError(f"record {done + 1}: {limits.RECORD_TOO_LONG}.")
            continue
        data = rest + block
        ends = np.flatnonzero(np.frombuffer(data, np.uint8) == LINE_FEED) + 1
        yield _lines(data, ends, done)
        done, rest = done + len(ends), data[ends[-1] :]
    if rest:
        yield _lines(rest, np.array([len(rest)]), done)


def _lines(data: bytes, ends: Ints, done: int) -> Rows:
    positions = np.arange(done + 1, done + len(ends) + 1)
    lengths = np.diff(ends, prepend=0)
    # An empty line is no record.
    is_kept = lengths > 2
    suspects = np.flatnonzero((lengths > limits.NESTING) & (lengths <= limits.RECORD_BYTES))
    too_deep = []
    if len(suspects):
        openings = np.flatnonzero((np.frombuffer(data, np.uint8) | CURLY) == OPEN_OBJECT)
        starts = ends[suspects] - lengths[suspects]
        counts = np.searchsorted(openings, ends[suspects]) - np.searchsorted(openings, starts)
        for line in suspects[counts > limits.NESTING]:
            if find_structure(data[ends[line] - lengths[line] : ends[line]]).depths.max(initial=0) > limits.NESTING:
                too_deep.append((int(positions[line]), limits.TOO_DEEP))
                is_kept[line] = False
    rows = _rows(data, ends, is_kept, positions[is_kept])
    rows.rejects += too_deep
    return rows


def split_values(blocks: Iterator[bytes], depth: int, key: bytes | None = None) -> Iterator[Rows]:
    """The items of each list that is `depth` brackets deep and the value of `key`; for depth 0, the values themselves."""
    done, rest, rest_depth, is_inside = 0, b"", 0, depth == 0
    for block in blocks:
        data = rest + block
        structure = find_structure(data, rest_depth)
        cuts, inside_after = _cuts(data, structure, depth, key, is_inside)
        ends = structure.places[cuts] + 1
        is_record = np.append(is_inside, inside_after)[:-1]
        if fault := _find_fault(data, structure, cuts[is_record], depth):
            raise UserError(f"record {done + np.count_nonzero(ends[is_record] <= fault[0]) + 1}: {fault[1]}.")
        if count := np.count_nonzero(is_record):
            texts = np.frombuffer(data, np.uint8).copy()
            separators = cuts if depth else (structure.marks == COMMA) & (structure.depths == 0)
            texts[structure.places[separators]] = SPACE
            yield _rows(texts.data, ends, is_record, np.arange(done + 1, done + count + 1))
            done += int(count)

        is_inside = bool(inside_after[-1]) if len(cuts) else is_inside
        # What lies between lists is dropped, but for the key that the next bracket may have.
        last_done = cuts[-1:] if is_inside else np.arange(len(structure.places))[-1:]
        rest = data[structure.places[last_done[0]] + 1 :] if len(last_done) else data
        rest_depth = int(structure.depths[last_done[0]]) if len(last_done) else rest_depth
        if len(rest) > limits.RECORD_BYTES:
            raise UserError(f"record {done + 1}: {limits.RECORD_TOO_LONG}.")

    if is_inside and (depth or rest.strip(b" \t\r\n,;`")):
        # A file that ends as it should is not cut off, and what looks like one record may then be many.
        if re.search(rb"\][\s}]*\Z" if depth else rb"\S\s*\n\{", rest[-1000:] if depth else rest):
            raise UserError(f"record {done + 1}: a bracket or a quotation mark is not closed.")
        yield _rows(
            rest if rest.strip() else b"{",
            np.array([len(rest) if rest.strip() else 1]),
            np.array([True]),
            np.array([done + 1]),
        )


def _cuts(data: bytes, structure: Structure, depth: int, key: bytes | None, is_inside: bool) -> tuple[Ints, Bools]:
    """The marks at which records may start or end, and whether one starts after each."""
    if depth == 0:
        cuts = np.flatnonzero((structure.steps < 0) & (structure.depths == 0))
        return cuts, np.ones(len(cuts), bool)
    cuts = np.flatnonzero(structure.depths + (structure.steps < 0) == depth)
    is_bracket = structure.steps[cuts] != 0
    brackets = cuts[is_bracket]
    is_wanted = structure.marks[brackets] == OPEN_LIST
    if key is not None:
        is_wanted[is_wanted] = [key_before(data, place) == key for place in structure.places[brackets[is_wanted]]]
    return cuts, np.append(is_inside, is_wanted)[np.cumsum(is_bracket)]


def _find_fault(data: bytes, structure: Structure, record_ends: Ints, depth: int) -> tuple[int, str] | None:
    """The first place after which records can no longer be told apart."""
    places, closers = structure.places, record_ends[structure.steps[record_ends] < 0]
    unclosed = structure.unclosed_string
    faults = {
        limits.TOO_DEEP: places[structure.depths > limits.NESTING + depth],
        "a closing bracket has no opening one": places[structure.depths < 0],
        "a bracket is closed too often": places[closers[(structure.marks[closers] != CLOSE_LIST) & (depth > 0)]],
        "a quotation mark is not closed": [unclosed] if unclosed is not None and data[unclosed:].strip() else [],
    }
    return min(((int(found[0]), reason) for reason, found in faults.items() if len(found)), default=None)


def key_before(data: bytes, place: int) -> bytes | None:
    found = KEY_BEFORE.search(data[max(place - 200, 0) : place])
    return found[1] if found else None


def _rows(data: bytes | memoryview, ends: Ints, is_kept: Bools, positions: Ints) -> Rows:
    """The kept stretches of `data`, which lie end to end, as texts."""
    lengths = np.diff(ends, prepend=0)
    buffers = [None, pa.py_buffer(offsets_of(lengths)), pa.py_buffer(data)]
    texts = pa.Array.from_buffers(pa.large_string(), len(ends), buffers)
    kept = np.flatnonzero(is_kept)
    flaws = dict.fromkeys(np.flatnonzero(lengths[kept] > limits.RECORD_BYTES).tolist(), limits.RECORD_TOO_LONG)
    if not _is_utf8(texts):
        flaws |= {row: NOT_TEXT for row, index in enumerate(kept.tolist()) if not _is_utf8(texts[index : index + 1])}
    rejects = [(int(positions[row]), reason) for row, reason in flaws.items()]
    if flaws:
        kept, positions = np.delete(kept, list(flaws)), np.delete(positions, list(flaws))
    is_one_run = len(kept) and kept[-1] - kept[0] + 1 == len(kept)
    texts = texts.slice(kept[0], len(kept)) if is_one_run else texts.take(to_arrow(kept))
    return Rows(pa.Table.from_arrays([texts], ["record"]), positions, rejects)


def _is_utf8(texts: pa.Array) -> bool:
    try:
        texts.validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True
