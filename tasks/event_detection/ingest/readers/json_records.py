"""Records as a column of JSON texts."""

from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa

from event_detection.arrays import Bools, Ints, offsets_of, texts_between, to_arrow, to_strings
from event_detection.ingest import limits
from event_detection.ingest.chunks import Rows
from event_detection.ingest.readers.streams import NOT_TEXT

# Cuts blocks of UTF-8 into records.
Splitter = Callable[[Iterator[bytes]], Iterator[Rows]]


def rows_between(data: bytes | bytearray, ends: Ints, is_kept: Bools, positions: Ints) -> Rows:
    """The kept stretches of `data`, which lie end to end, as texts."""
    lengths = np.diff(ends, prepend=0)
    texts = texts_between(offsets_of(lengths), data)
    kept = np.flatnonzero(is_kept)
    flaws = dict.fromkeys(np.flatnonzero(lengths[kept] > limits.RECORD_BYTES).tolist(), limits.RECORD_TOO_LONG)
    # No cut is inside a character, and one long text is checked sooner than many.
    if not _is_utf8(texts_between(np.array([0, ends[-1]], np.int64), data)):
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


def json_rows(texts: list[str], done: int) -> Rows:
    return Rows(pa.Table.from_arrays([to_strings(texts)], ["record"]), np.arange(done + 1, done + len(texts) + 1))
