"""Cuts JSON Lines into records."""

from collections.abc import Iterator

import numpy as np

from event_detection.arrays import Ints
from event_detection.errors import UserError
from event_detection.ingest import limits
from event_detection.ingest.chunks import Rows
from event_detection.ingest.readers.json_records import rows_between
from event_detection.ingest.readers.json_structure import CURLY, LINE_FEED, OPEN_OBJECT, find_structure

# A line is passed over up to this length. Past it, the file has no lines to speak of.
LONGEST_LINE = 4 * limits.RECORD_BYTES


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
    starts = np.append(0, ends[:-1])
    # An empty line is no record.
    is_kept = (ends - starts > len(b"\r\n")) | (np.frombuffer(data, np.uint8)[starts] > ord(" "))
    too_deep = _too_deep(data, starts, ends)
    is_kept[too_deep] = False
    rows = rows_between(data, ends, is_kept, positions[is_kept])
    rows.rejects += [(done + line + 1, limits.TOO_DEEP) for line in too_deep]
    return rows


def _too_deep(data: bytes, starts: Ints, ends: Ints) -> list[int]:
    """Only the few lines with that many opening brackets need a closer look."""
    openings = np.flatnonzero((np.frombuffer(data, np.uint8) | CURLY) == OPEN_OBJECT)
    counts = np.diff(np.searchsorted(openings, ends), prepend=0)
    suspects = np.flatnonzero((counts > limits.NESTING) & (ends - starts <= limits.RECORD_BYTES)).tolist()
    depths = (find_structure(data[starts[line] : ends[line]]).depths.max(initial=0) for line in suspects)
    return [line for line, depth in zip(suspects, depths, strict=True) if depth > limits.NESTING]
