"""Columns between Arrow and NumPy, and runs within them.

PyArrow's own converters (`pa.array`, `to_numpy`) import pandas, which takes longer than a small run.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Tables = dict[str, pa.Table]


def to_numpy(column: pa.Array | pa.ChunkedArray) -> NDArray[Any]:
    """A read-only view of a column of numbers without nulls."""
    return np.from_dlpack(in_one_piece(column))


def in_one_piece(column: pa.Array | pa.ChunkedArray) -> pa.Array:
    if not isinstance(column, pa.ChunkedArray):
        return column
    if column.num_chunks == 1:
        return column.chunk(0)
    return column.combine_chunks() if column.num_chunks else pa.nulls(0, column.type)


def to_arrow(numbers: NDArray[Any]) -> pa.Array:
    """A column of numbers or booleans."""
    data = np.packbits(numbers, bitorder="little") if numbers.dtype == bool else np.ascontiguousarray(numbers)
    return pa.Array.from_buffers(pa.from_numpy_dtype(numbers.dtype), len(numbers), [None, pa.py_buffer(data)])


def to_strings(texts: Sequence[str]) -> pa.Array:
    """A column of texts."""
    data, offsets = "".join(texts).encode(), offsets_of(np.fromiter(map(len, texts), np.int64, len(texts)))
    if len(data) > offsets[-1]:
        # In UTF-8, these bytes start a character.
        offsets = np.flatnonzero(np.append(np.frombuffer(data, np.int8) >= -64, True))[offsets]
    return texts_between(offsets, data)


def to_scalar(text: str) -> pa.Scalar:
    return to_strings([text])[0]


def texts_between(bounds: NDArray[np.int64], data: bytes | bytearray | Ints) -> pa.Array:
    """A column of texts that views these bytes."""
    return pa.Array.from_buffers(pa.large_string(), len(bounds) - 1, [None, pa.py_buffer(bounds), pa.py_buffer(data)])


def text_bounds(texts: pa.Array) -> NDArray[np.int64]:
    """Where each text starts in `text_bytes`, and where the last one ends."""
    bounds = _offsets(texts.cast(pa.large_string()))
    return bounds - int(bounds[0])


def text_bytes(texts: pa.Array) -> NDArray[np.uint8]:
    """A view of a column of texts without nulls, end to end."""
    large = texts.cast(pa.large_string())
    bounds = _offsets(large)
    return np.frombuffer(large.buffers()[2] or b"", np.uint8)[bounds[0] : bounds[-1]]


def _offsets(large: pa.Array) -> NDArray[np.int64]:
    if not len(large):
        return np.zeros(1, np.int64)
    return np.frombuffer(large.buffers()[1], np.int64, len(large) + 1, 8 * large.offset)


def to_lists(lengths: Ints, values: pa.Array) -> pa.Array:
    """A column of lists, cut from `values` in order."""
    return pa.LargeListArray.from_arrays(to_arrow(offsets_of(lengths)), values)


def to_table(**columns: NDArray[Any] | pa.Array | pa.ChunkedArray) -> pa.Table:
    return pa.table({name: to_arrow(each) if isinstance(each, np.ndarray) else each for name, each in columns.items()})


def offsets_of(lengths: Ints | Bools) -> NDArray[np.int64]:
    """Where each run of these lengths starts, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def owners_of(bounds: Ints) -> Ints:
    """The run that each place is in. For many short runs it is quicker than `np.repeat`, which holds Python's lock."""
    ends = np.bincount(bounds[1:], minlength=1)[:-1]
    return ends.cumsum(out=ends)


def ranges(starts: Ints, lengths: Ints) -> NDArray[np.int64]:
    """`range(start, start + length)` for each pair, end to end."""
    offsets = offsets_of(lengths)
    places = np.repeat(starts - offsets[:-1], lengths)
    places += np.arange(len(places))
    return places


def empty_table(**types: pa.DataType) -> pa.Table:
    return pa.table({name: pa.nulls(0, kind) for name, kind in types.items()})


def starts_run(values: Ints) -> Bools:
    """Which values differ from the one before."""
    starts = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def ranks_in_runs(ordered: Ints) -> Ints:
    """How many equal values stand before each value of a sorted array."""
    return np.arange(len(ordered)) - ordered.searchsorted(ordered)


def narrowed(numbers: Ints) -> Ints:
    """In the smallest type that holds them. None may be negative."""
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)), copy=False)


def order_by_group(groups: Ints) -> Ints:
    """A stable order of small numbers that are not negative. Up to 16 bits, it takes linear time."""
    return np.argsort(narrowed(groups), kind="stable")


def best_of(groups: Ints, scores: Floats | Ints, limit: int = 1) -> Ints:
    """The places of the `limit` highest scores of each group, by group and then best first."""
    order = np.lexsort((-scores, groups))
    return order[ranks_in_runs(groups[order]) < limit]


def rows_of(matrix: "csr_array") -> Ints:
    """The row of each stored entry."""
    return owners_of(matrix.indptr)


def pair_keys(first: Ints, second: Ints) -> Ints:
    """One number for two of at most 31 bits, which sorts by the first and then the second."""
    keys = np.left_shift(first, 32, dtype=np.int64)
    keys |= second
    return keys


def halves(pairs: Ints) -> tuple[Ints, Ints]:
    return pairs >> 32, pairs & 0xFFFFFFFF


def rows_at(places: Ints, count: int) -> Ints:
    """For each of `count` places, a row of `places` that names it, or -1. A row of -1 names none."""
    rows = np.full(count + 1, -1)
    rows[places] = np.arange(len(places))
    return rows[:-1]


def rough_order(keys: Ints) -> Ints:
    """By the highest 16 bits in use, which sort in linear time. That nearly sorts hashes."""
    low_bits = max(int(keys.max(initial=0)).bit_length() - 16, 0)
    return order_by_group(keys >> low_bits)


def positions_in(sorted_keys: Ints, keys: Ints) -> Ints:
    """Where each key first stands in `sorted_keys`, or -1."""
    positions = np.full(len(keys), -1)
    if len(sorted_keys):
        order = _possible(sorted_keys, keys)
        # Searching is several times quicker in order.
        order = order.take(rough_order(keys.take(order)))
        keys = keys.take(order)
        rows = np.minimum(np.searchsorted(sorted_keys, keys), len(sorted_keys) - 1)
        positions[order] = np.where(sorted_keys.take(rows) == keys, rows, -1)
    return positions


def _possible(listed: Ints, keys: Ints) -> Ints:
    """The places of the keys whose low bits a listed one has, or of all if they are too few to repay that sieve."""
    if 8 * len(keys) < len(listed):
        return np.arange(len(keys))
    mask = (1 << (8 * len(listed)).bit_length()) - 1
    is_listed = np.zeros(mask + 1, bool)
    is_listed[listed.astype(np.int64) & mask] = True
    return np.flatnonzero(is_listed.take(keys.astype(np.int64) & mask))
