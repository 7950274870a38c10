"""Gives each snippet to the cluster that explains it best, if any explains it better than the stream's usual talk."""

import numpy as np
from scipy.sparse import csr_array

from event_detection.arrays import Floats, Ints
from event_detection.detectors.stories.centroids import Centroids, smoothed
from event_detection.detectors.stories.scene import PERIODS, Scene
from event_detection.detectors.stories.sparse import NONE, row_maxima

# Terms that are rarer in a cluster, or hardly commoner than usual, are no evidence, which keeps the product sparse.
MIN_LIFT = 2
# Nor are those seen too few times for their lift, measured as the count times its logarithm.
MIN_SURPRISE = 2.0
MIN_TERM_SHARE = 0.007
# What each word costs in log odds, so that a long text needs more in common than a short one.
WORD_COST = 0.33
# Of the clusters that would take a snippet, a larger is preferred by this much, which lets an event absorb its asides.
SIZE_PREFERENCE = 3.0
# The part of a cluster's activity that is taken as spread over the whole horizon.
EVEN_SHARE = 0.1
# These keep time in proportion to the snippets, however many clusters there are, and memory below it.
CLUSTERS_PER_TERM = 24
ROWS_AT_ONCE = 50_000


def assign(scene: Scene, centroids: Centroids) -> Ints:
    """The cluster of each snippet, or `NONE`.

    The log odds are naive Bayes: the cluster's share of the stream at that time, and for each shared term, how much
    likelier it is in the cluster than usually.
    """
    evidence = _evidence(scene, centroids)
    activity = _activity(centroids.profiles, centroids.sizes[:, None])
    stream = _activity(smoothed(np.bincount(scene.periods, minlength=PERIODS)), scene.size)
    priors = np.log(np.clip(activity / stream, 1e-9, 1))
    least = -priors.max(axis=1).astype(np.float32)
    labels = np.full(scene.size, NONE)
    for start in range(0, scene.size, ROWS_AT_ONCE):
        odds = (scene.matrix[start : start + ROWS_AT_ONCE] if scene.size > ROWS_AT_ONCE else scene.matrix) @ evidence
        # Most entries are one common word. Those that fail even at the cluster's busiest go before any further work.
        hopeful = np.flatnonzero(odds.data > least.take(odds.indices))
        rows = start + np.repeat(np.arange(odds.shape[0]), np.diff(hopeful.searchsorted(odds.indptr)))
        clusters = odds.indices[hopeful]
        cells = clusters * PERIODS + scene.periods[rows]
        margins = odds.data[hopeful] + priors.take(cells) - WORD_COST * scene.snippets.length[rows]
        taken = np.flatnonzero(margins > 0)
        scores = margins[taken] + SIZE_PREFERENCE * np.log1p(activity.take(cells[taken]))
        rows, clusters = row_maxima(rows[taken], clusters[taken], scores)
        labels[rows] = clusters
    return labels


def _evidence(scene: Scene, centroids: Centroids) -> csr_array:
    """Terms by clusters: what holding the term adds to the log odds."""
    # Less one, so that no snippet is its own evidence.
    amounts = centroids.amount - 1
    shares = amounts / centroids.sizes[centroids.cluster]
    lifts = shares / scene.lenient_background[centroids.column]
    telling: Ints = np.flatnonzero((lifts > MIN_LIFT) & (shares >= MIN_TERM_SHARE))
    surprises = amounts[telling] * np.log(lifts[telling])
    telling, surprises = telling[surprises >= MIN_SURPRISE], surprises[surprises >= MIN_SURPRISE]
    telling = centroids.foremost(telling, surprises, CLUSTERS_PER_TERM)
    return centroids.by_term(telling, np.log((1 + lifts[telling]) / 2))


def _activity(profiles: Floats, sizes: Floats | int) -> Floats:
    """The snippets that a whole horizon would bring at the pace of each period."""
    return (1 - EVEN_SHARE) * PERIODS * profiles + EVEN_SHARE * sizes
