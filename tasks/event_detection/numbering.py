"""Values as small numbers."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import Ints, rough_order, starts_run, to_arrow, to_numpy


def number(values: Ints) -> tuple[Ints, Ints]:
    """The distinct values, sorted, and the place of each value among them: `np.unique`, but quicker with repeats."""
    if len(values) and values.min() >= 0 and values.max() < len(values):
        is_present = np.bincount(values) > 0
        return np.flatnonzero(is_present).astype(values.dtype), (is_present.cumsum(dtype=np.int32) - 1).take(values)
    encoded = pc.dictionary_encode(to_arrow(values))
    distinct = to_numpy(encoded.dictionary)
    order = np.argsort(distinct)
    return distinct[order], _places(encoded, order)


def number_hashes(values: Ints) -> tuple[Ints, Ints]:
    """As `number`, for values that are spread evenly and seldom repeat."""
    order = rough_order(values)
    order = order.take(np.argsort(values.take(order), kind="stable"))
    ordered, places = values.take(order), np.empty(len(values), np.int32)
    is_new = starts_run(ordered)
    places[order] = is_new.cumsum(dtype=np.int32) - 1
    return ordered.compress(is_new), places


def number_texts(texts: pa.Array, *, in_order: bool = True) -> tuple[pa.Array, Ints]:
    encoded = pc.dictionary_encode(texts)
    if not in_order:
        return encoded.dictionary, to_numpy(encoded.indices)
    order = pc.sort_indices(encoded.dictionary)
    return encoded.dictionary.take(order), _places(encoded, to_numpy(order))


def places_in(values: pa.Array | pa.ChunkedArray, listed: pa.Array) -> Ints:
    """The place of each value in the list, or -1."""
    absent = to_arrow(np.array([-1], np.int32))[0]
    return to_numpy(pc.index_in(values.cast(listed.type), listed).fill_null(absent))


def gather(values: Ints, places: Ints) -> Ints:
    """`values[places]`, unchecked: every place must exist. NumPy would first widen narrow places in a copy."""
    return to_numpy(pc.take(to_arrow(values), to_arrow(places), boundscheck=False))


def _places(encoded: pa.Array, order: Ints) -> Ints:
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order))
    return places.take(to_numpy(encoded.indices))
