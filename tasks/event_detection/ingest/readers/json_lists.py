"""Cuts the lists of a JSON document into records, a block at a time."""

import re
from collections.abc import Callable, Iterator

import numpy as np

from event_detection.arrays import Bools, Ints
from event_detection.errors import UserError
from event_detection.ingest import limits
from event_detection.ingest.chunks import Rows
from event_detection.ingest.readers.json_records import rows_between
from event_detection.ingest.readers.json_structure import CLOSE_LIST, COMMA, OPEN_LIST, Structure, find_structure

KEY_BEFORE = re.compile(rb'"([^"]*)"\s*:\s*\Z')
LIST_OF_OBJECTS = re.compile(rb"\[\s*+(\{|\Z)")
CLOSING_BRACKETS = re.compile(rb"\}[\s,]*\][\s}]*\Z")


def split_values(
    blocks: Iterator[bytes], depth: int, is_wanted: Callable[[bytes], bool] | None = None
) -> Iterator[Rows]:
    """The items of each list that is `depth` brackets deep and has a wanted key; for depth 0, the outer values."""
    cutter = _Cutter(depth, is_wanted)
    for block in blocks:
        yield from cutter.feed(block)
    yield from cutter.finish()


def key_before(data: bytes | bytearray, place: int) -> bytes:
    found = KEY_BEFORE.search(data[max(place - 200, 0) : place])
    return found[1] if found else b""


class _Cutter:
    def __init__(self, depth: int, is_wanted: Callable[[bytes], bool] | None) -> None:
        self._depth = depth
        self._is_wanted = is_wanted
        self._done = 0
        # What the last block left unfinished, how deep it starts, and whether it is a record.
        self._rest = bytearray()
        self._rest_depth = 0
        self._in_record = depth == 0

    def feed(self, block: bytes) -> Iterator[Rows]:
        data = self._rest + block
        structure = find_structure(data, self._rest_depth)
        cuts, in_record = self._cuts(data, structure)
        ends, is_record = structure.places[cuts] + 1, in_record[:-1]
        if fault := self._first_fault(data, structure, cuts[is_record]):
            place, reason = fault
            raise UserError(f"record {self._done + np.count_nonzero(ends[is_record] < place) + 1}: {reason}.")
        if is_record.any():
            separators = cuts if self._depth else (structure.marks == COMMA) & (structure.depths == 0)
            np.frombuffer(data, np.uint8)[structure.places[separators]] = ord(" ")
            yield self._rows(data, ends, is_record)

        self._rest, self._in_record = data, bool(in_record[-1])
        # Of what lies between lists, only the key that the next bracket may have is kept.
        for mark in cuts[-1:] if self._in_record else range(len(structure.places))[-1:]:
            self._rest, self._rest_depth = data[structure.places[mark] + 1 :], int(structure.depths[mark])
        if len(self._rest) > limits.RECORD_BYTES:
            raise UserError(f"record {self._done + 1}: {limits.RECORD_TOO_LONG}.")

    def finish(self) -> Iterator[Rows]:
        """The record in which a file is cut off."""
        rest = self._rest.strip(b" \t\r\n,;`") if self._in_record else b""
        if not (rest or self._rest_depth):
            return
        # If the file goes on or ends as it should, then what looks like one record is many.
        if CLOSING_BRACKETS.search(rest[-1000:]) if self._depth else b"\n{" in rest:
            raise UserError(f"record {self._done + 1}: a bracket or a quotation mark is not closed.")
        rest = rest or b"{"
        yield self._rows(rest, np.array([len(rest)]), np.array([True]))

    def _rows(self, data: bytes | bytearray, ends: Ints, is_record: Bools) -> Rows:
        positions = self._done + 1 + np.arange(np.count_nonzero(is_record))
        self._done += len(positions)
        return rows_between(data, ends, is_record, positions)

    def _cuts(self, data: bytearray, structure: Structure) -> tuple[Ints, Bools]:
        """The marks at which records may start or end, and for each stretch around them whether it is a record."""
        if not self._depth:
            cuts = np.flatnonzero((structure.steps < 0) & (structure.depths == 0))
            return cuts, np.ones(len(cuts) + 1, bool)
        cuts = np.flatnonzero(structure.depths + (structure.steps < 0) == self._depth)
        is_bracket = structure.steps[cuts] != 0
        brackets = cuts[is_bracket]
        opens = structure.marks[brackets] == OPEN_LIST
        if self._is_wanted:
            opens[opens] = [
                bool(LIST_OF_OBJECTS.match(data, place)) and self._is_wanted(key_before(data, place))
                for place in structure.places[brackets[opens]].tolist()
            ]
        return cuts, np.append(self._in_record, opens)[np.append(0, np.cumsum(is_bracket))]

    def _first_fault(self, data: bytearray, structure: Structure, record_ends: Ints) -> tuple[int, str] | None:
        """The place after which records can no longer be told apart."""
        places, unclosed = structure.places, structure.unclosed_string
        list_ends = record_ends[(structure.steps[record_ends] < 0) & (self._depth > 0)]
        faults = {
            limits.TOO_DEEP: places[structure.depths > limits.NESTING + self._depth],
            "a closing bracket has no opening one": places[structure.depths < 0],
            "a bracket is closed too often": places[list_ends[structure.marks[list_ends] != CLOSE_LIST]],
            "a quotation mark is not closed": [unclosed] if unclosed is not None and data[unclosed:].strip() else [],
        }
        return min(((int(found[0]), reason) for reason, found in faults.items() if len(found)), default=None)
