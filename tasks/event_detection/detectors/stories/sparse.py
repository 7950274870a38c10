"""Operations on labels and on sparse rows."""

from typing import Any

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from event_detection.arrays import (
    Bools,
    Floats,
    Ints,
    halves,
    offsets_of,
    order_by_group,
    pair_keys,
    starts_run,
    to_numpy,
)

# Where a row belongs to no group.
NONE = -1


def columns_of(table: pa.Table) -> dict[str, Any]:
    return {name: to_numpy(table[name]) for name in table.column_names}


def relabel(labels: Ints, new_labels: Ints) -> Ints:
    """`new_labels[labels]`, where `NONE` stays `NONE`."""
    return np.append(new_labels, NONE)[labels]


def totals(labels: Ints, count: int, weights: Floats | Bools | None = None) -> Floats:
    """The rows, or their weights, summed for each of `count` labels."""
    return np.bincount(labels + 1, weights, count + 1)[1:].astype(np.float64, copy=False)


def matrix_of(lengths: Ints, columns: Ints, values: Floats, width: int) -> csr_array:
    """A matrix from its entries, in the order of rows."""
    parts = values.astype(np.float32, copy=False), columns.astype(np.int32, copy=False)
    return csr_array((*parts, offsets_of(lengths).astype(np.int32)), shape=(len(lengths), width))


def grouping(groups: Ints, count: int, rows: Ints, weights: Floats, height: int) -> csr_array:
    """The matrix whose product with another of `height` rows sums the weighted `rows` into their groups."""
    order = order_by_group(groups)
    return matrix_of(np.bincount(groups, minlength=count), rows[order], weights[order], height)


def row_maxima(rows: Ints, columns: Ints, scores: Floats) -> tuple[Ints, Ints]:
    """Of entries sorted by row, each row and the column of its highest score. Scores are positive."""
    # The bits of a positive float sort as it does, so one pass finds the maximum together with its column.
    packed = pair_keys(scores.astype(np.float32).view(np.int32), columns)
    starts = np.flatnonzero(starts_run(rows))
    return rows[starts], halves(np.maximum.reduceat(packed, starts))[1]
