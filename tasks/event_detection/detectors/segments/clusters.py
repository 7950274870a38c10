"""Groups bursty segments that are each other's neighbours, and keeps the groups that look like news."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from event_detection.arrays import Floats, Ints, offsets_of, pair_keys, ranges
from event_detection.database import Database
from event_detection.detectors.union_find import components
from event_detection.settings.segments import SegmentsSettings
from event_detection.wiki.lexicon import Lexicon
from event_detection.wiki.phrases import MAX_WORDS

NONE = -1
# A share of what two segments score with themselves. Below it, they are no neighbours, however lonely both are.
MIN_LIKENESS = 0.5


@dataclass(frozen=True)
class Clusters:
    """Bursty segments are numbered by window and rank. A cluster has the number of its best one."""

    # For each segment, its cluster or `NONE`.
    labels: Ints
    # The links between mutual neighbours, each once.
    left: Ints
    right: Ints


def find_clusters(
    similarity: sparse.coo_array, windows: Ints, newsworthiness: Floats, settings: SegmentsSettings
) -> Clusters:
    count = len(windows)
    left, right, strengths = _mutual_neighbours(similarity, settings.neighbours)
    labels = components(count, left, right)
    sizes = np.bincount(labels, minlength=count)
    totals = np.bincount(labels, newsworthiness, count) * np.bincount(labels[left], strengths, count)
    worth = np.where(sizes >= settings.min_segments, totals / np.maximum(sizes, 1) ** 2, 0)

    window_ids = np.unique(windows, return_inverse=True)[1]
    best = np.zeros(count)
    np.maximum.at(best, window_ids, worth)
    kept = (worth > 0) & (worth >= best[window_ids] / settings.newsworthiness_ratio)
    return Clusters(np.where(kept[labels], labels, NONE), left, right)


def newsworthiness_of(db: Database, lexicon: Lexicon, segments: Sequence[str]) -> Floats:
    """e to the highest anchor probability of any phrase within each segment."""
    phrases = [
        (n, " ".join(words[start:stop]))
        for n, words in enumerate(map(str.split, segments))
        for start in range(len(words))
        for stop in range(start + 1, min(start + MAX_WORDS, len(words)) + 1)
    ]
    highest = np.zeros(len(segments))
    if phrases:
        owners, texts = zip(*phrases, strict=True)
        np.maximum.at(highest, list(owners), lexicon.anchor_probabilities(db, texts))
    return np.exp(highest)


def members_of(holders: sparse.csr_array, labels: Ints, at_least: int) -> sparse.csr_array:
    """Clusters by snippets. A snippet belongs to the cluster of which it holds most segments, if two or more."""
    clustered = np.flatnonzero(labels != NONE)
    grouping = sparse.csr_array((np.ones(len(clustered)), (clustered, labels[clustered])), (len(labels), len(labels)))
    held = (holders.sign() @ grouping).tocoo()
    best = _strongest(held.row, held.col, held.data, 1)
    best = best[held.data[best] >= 2]
    best = best[np.bincount(held.col[best])[held.col[best]] >= at_least]
    return sparse.csr_array((np.ones(len(best), np.int64), (held.col[best], held.row[best])), holders.shape[::-1])


def _mutual_neighbours(similarity: sparse.coo_array, neighbours: int) -> tuple[Ints, Ints, Floats]:
    own = np.sqrt(similarity.diagonal())
    left, right, strengths = similarity.row, similarity.col, similarity.data
    alike = (left != right) & (strengths >= MIN_LIKENESS * (own[left] * own[right]))
    left, right, strengths = left[alike].astype(np.int64), right[alike].astype(np.int64), strengths[alike]
    # Rounding lets rank decide between equal similarities that were reached by different arithmetic.
    near = _strongest(left, right, strengths.round(12), neighbours)
    left, right, strengths = left[near], right[near], strengths[near]
    mutual = (left < right) & np.isin(pair_keys(left, right), pair_keys(right, left))
    return left[mutual], right[mutual], strengths[mutual]


def _strongest(rows: Ints, columns: Ints, values: Floats, limit: int) -> Ints:
    """The positions of each row's highest values. Of equal ones, that of the lower column comes first."""
    lengths = np.bincount(rows)
    return np.lexsort((columns, -values, rows))[ranges(offsets_of(lengths)[:-1], np.minimum(lengths, limit))]
