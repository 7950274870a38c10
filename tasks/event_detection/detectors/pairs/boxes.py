"""Boxes: birth, update, keepalive and merging, one window at a time."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from event_detection.arrays import Ints, rows_of
from event_detection.detectors.union_find import components
from event_detection.settings.pairs import PairsSettings


@dataclass
class Boxes:
    """A slot for each pair that may matter. Windows share no snippet, so counts stand in for sets of snippets."""

    # Snippets since birth; 0 where the pair has no open box.
    sizes: Ints
    last_windows: Ints
    # Snippets that two open boxes share, above the diagonal.
    overlaps: sparse.csr_array

    def advance(self, window: int, holders: sparse.csr_array, settings: PairsSettings) -> tuple[Ints, sparse.csr_array]:
        """Take a window's snippets (a row each, a column a pair). Return each pair's count, and the rows' boxes."""
        counts = np.bincount(holders.indices, minlength=len(self.sizes))
        fed = (counts >= settings.significance_threshold) | ((self.sizes > 0) & (counts > 0))
        self.sizes[fed] += counts[fed]
        self.last_windows[fed] = window
        cold = (self.sizes > 0) & (window - self.last_windows > settings.box_keepalive_time)
        if cold.any():
            self.sizes[cold] = 0
            self.overlaps.data[cold[rows_of(self.overlaps)] | cold[self.overlaps.indices]] = 0
            self.overlaps.eliminate_zeros()
        members = sparse.csr_array(
            (fed[holders.indices].astype(np.int32), holders.indices, holders.indptr), holders.shape
        )
        members.eliminate_zeros()
        if members.nnz:
            self.overlaps = self.overlaps + _shared_snippets(members)
        return np.where(fed, counts, 0), members

    def groups(self, threshold: float) -> Ints:
        """For each box, the first box of its component."""
        left, right, shared = rows_of(self.overlaps), self.overlaps.indices, self.overlaps.data
        similar = shared / (self.sizes[left] + self.sizes[right] - shared) > threshold
        return components(len(self.sizes), left[similar], right[similar])


def _shared_snippets(members: sparse.csr_array) -> sparse.csr_array:
    """The sparse product meets only boxes that share a snippet."""
    # Copies of a text hold the same boxes. Counting them as one weighted row keeps retweet storms cheap.
    salts = np.random.default_rng(0).integers(0, 2**64, members.shape[1], np.uint64)
    several = members[np.flatnonzero(np.diff(members.indptr) > 1)]
    _, firsts, copies = np.unique(several @ salts, return_index=True, return_counts=True)
    distinct = several[firsts]
    weighted = distinct.copy()
    weighted.data = np.repeat(copies, np.diff(distinct.indptr)).astype(np.int32)
    shared = sparse.csr_array(distinct.T.tocsr() @ weighted)
    shared.data[shared.indices <= rows_of(shared)] = 0
    shared.eliminate_zeros()
    return shared
