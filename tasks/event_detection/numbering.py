"""Values as small numbers, by hashing."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import Ints, to_arrow, to_numpy


def number(values: Ints) -> tuple[Ints, Ints]:
    """The distinct values, sorted, and the place of each value among them: `np.unique`, but by hashing."""
    distinct, places = number_column(to_arrow(values))
    return to_numpy(distinct), places


def number_column(column: pa.Array) -> tuple[pa.Array, Ints]:
    encoded = pc.dictionary_encode(column)
    order = pc.sort_indices(encoded.dictionary)
    places = np.empty(len(order), np.int32)
    places[to_numpy(order)] = np.arange(len(order))
    return encoded.dictionary.take(order), places[to_numpy(encoded.indices)]


def places_in(values: pa.Array | pa.ChunkedArray, listed: pa.Array) -> Ints:
    """The place of each value in the list, or -1."""
    absent = to_arrow(np.array([-1], np.int32))[0]
    return to_numpy(pc.index_in(values.cast(listed.type), listed).fill_null(absent))
