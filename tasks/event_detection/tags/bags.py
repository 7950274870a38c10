"""Sets of strings as rows of a sparse matrix, so that one product finds which sets hold which."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, hstack, vstack

from event_detection.arrays import Ints, to_numpy
from event_detection.numbering import places_in

# A product also holds the partial overlaps, so it is taken a few rows at a time.
ROWS_AT_ONCE = 4096


@dataclass(frozen=True)
class Bags:
    # 1 where a row holds the string of a column.
    matrix: "csr_array[np.int32]"
    vocabulary: pa.Array

    @classmethod
    def of(cls, rows: Ints, ids: Ints, height: int, vocabulary: pa.Array) -> "Bags":
        """From the row and the place in `vocabulary` of each string. Repeats count once."""
        cells = (rows.astype(np.int32, copy=False), ids.astype(np.int32, copy=False))
        matrix = csr_array((np.ones(len(rows), np.int32), cells), shape=(height, len(vocabulary)))
        matrix.data[:] = 1
        return cls(matrix, vocabulary)

    @classmethod
    def of_lists(cls, lists: pa.Array) -> "Bags":
        encoded = pc.dictionary_encode(lists.flatten().cast(pa.large_string()))
        return cls.of(
            to_numpy(pc.list_parent_indices(lists)), to_numpy(encoded.indices), len(lists), encoded.dictionary
        )

    def sizes(self) -> Ints:
        return np.diff(self.matrix.indptr)

    def cells(self) -> tuple[Ints, Ints]:
        """The row and the column of each string, sorted by both."""
        return np.repeat(np.arange(self.matrix.shape[0], dtype=np.int32), self.sizes()), self.matrix.indices

    def holding(self, sets: "Bags") -> "csr_array[np.int32]":
        """1 where a row holds all of a row of `sets`. Nothing holds an empty set."""
        members, sizes = self._members(sets), sets.sizes()
        blocks = []
        for start in range(0, max(self.matrix.shape[0], 1), ROWS_AT_ONCE):
            shared = self.matrix[start : start + ROWS_AT_ONCE] @ members
            shared.data[:] = shared.data == sizes[shared.indices]
            shared.eliminate_zeros()
            blocks.append(shared.sorted_indices())
        holders: csr_array[np.int32] = vstack(blocks, format="csr")
        return holders

    def shared(self, sets: "Bags", rows: Ints, set_rows: Ints) -> Ints:
        """How many strings each of these rows shares with its row of `sets`."""
        product = (self.matrix @ self._members(sets)).sorted_indices()
        return np.asarray(product[rows, set_rows]) if len(rows) else rows

    def _members(self, sets: "Bags") -> "csr_array[np.int32]":
        """A row for each string of this vocabulary, and a column for each of the sets."""
        places = places_in(sets.vocabulary, self.vocabulary)
        rows, columns = sets.cells()
        known = places[columns] >= 0
        shape = (len(self.vocabulary), sets.matrix.shape[0])
        return csr_array((np.ones(known.sum(), np.int32), (places[columns[known]], rows[known])), shape=shape)


def side_by_side(parts: Sequence[Bags]) -> Bags:
    """Each row with the strings of all parts, whose vocabularies must not overlap."""
    return Bags(hstack([part.matrix for part in parts], format="csr"), pa.concat_arrays([p.vocabulary for p in parts]))


def column_sums(matrix: "csr_array[np.int32]") -> Ints:
    return np.asarray(matrix.sum(axis=0))
