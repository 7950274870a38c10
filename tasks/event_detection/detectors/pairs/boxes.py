"""Boxes: birth, update, keepalive and merging, one window at a time."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from event_detection.arrays import Ints, rows_of, starts_run
from event_detection.detectors.union_find import components
from event_detection.errors import UserError
from event_detection.settings.pairs import PairsSettings

# A snippet joins every two of its boxes, so overlaps can grow with the fourth power of its words.
MAX_OVERLAPS = 50_000_000
MEETINGS_AT_ONCE = 20_000_000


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
            _check_overlaps(self.overlaps.nnz)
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
    _, kinds, copies = np.unique(several @ salts, return_inverse=True, return_counts=True)
    # Any copy will do, and finding the first would take a slower sort.
    examples = np.empty(len(copies), np.int64)
    examples[kinds] = np.arange(len(kinds))
    distinct = several[examples]
    weighted = distinct.copy()
    weighted.data = np.repeat(copies, np.diff(distinct.indptr)).astype(np.int32)
    by_box = distinct.T.tocsr()
    meetings = by_box @ np.diff(distinct.indptr).astype(np.int64)
    cuts = np.flatnonzero(starts_run(meetings.cumsum() // MEETINGS_AT_ONCE)).tolist()
    parts: list[sparse.csr_array] = []
    for first, stop in pairwise([*cuts, len(meetings)]):
        shared = sparse.csr_array(by_box[first:stop] @ weighted)
        shared.data[shared.indices <= first + rows_of(shared)] = 0
        shared.eliminate_zeros()
        parts.append(shared)
        _check_overlaps(sum(part.nnz for part in parts))
    return sparse.csr_array(sparse.vstack(parts))


def _check_overlaps(overlaps: int) -> None:
    if overlaps > MAX_OVERLAPS:
        raise UserError(
            f"Open boxes overlap in more than {MAX_OVERLAPS:,} ways, which is too many to track. "
            "Raise significance_threshold or lower max_words under [pairs], or use --detector stories."
        )
