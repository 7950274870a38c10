"""Clusters: the open events and the new fragments compete for snippets by their centroids, and merge where alike."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from event_detection.arrays import Bools, Floats, Ints
from event_detection.detectors.stories.events import OpenEvents
from event_detection.detectors.stories.keys import halves, pair_keys
from event_detection.detectors.stories.scene import Scene
from event_detection.detectors.stories.sparse import NONE, best_of, grouping, matrix_of, row_maxima, rows_of, totals
from event_detection.detectors.union_find import components

# Lighter terms are cut from a centroid of length one, which keeps products sparse.
MIN_TERM_WEIGHT = 0.03
MIN_MEMBER_SIMILARITY = 0.12
# Of two centroids near enough, the larger is the likelier home: similarity counts times size to this power.
SIZE_POWER = 0.3
# What a merge needs on top of `merge_similarity` if one side, or both, is an event already reported.
LINK_MARGIN = 0.1
EVENT_MARGIN = 0.15
# A trickle after a large event is its tail, while a surge after a small one is news: the margin follows their ratio.
SURGE_MARGIN = 0.05
# From here up, clusters merge without being each other's nearest.
SURE_SIMILARITY = 0.5
FAINT_SIMILARITY = 0.04
MAX_MERGE_ROUNDS = 20
ROUNDS = 1
LEN0 = 0.0


@dataclass(frozen=True)
class Centroids:
    """A row for each cluster: the open events first, then the fragments."""

    # Rows of length one, before light terms were cut.
    directions: csr_array
    lengths: Floats
    # The weight of all its snippets, and of those in the horizon.
    sizes: Floats
    present: Floats


class Clusters:
    def __init__(self, scene: Scene, rarity: Floats, events: OpenEvents, fragments: int) -> None:
        self.scene, self.events = scene, events
        self.count = len(events) + fragments
        # The cluster that each has merged into, which is the oldest of its group.
        self.roots: Ints = np.arange(self.count)
        values = rarity[scene.columns]
        lengths = np.sqrt(np.bincount(scene.rows, values**2, scene.size) + LEN0)
        self._directions = scene.matrix(values / lengths[scene.rows])
        # What events remember of snippets beyond the horizon stands in one more row for each.
        memory = events.memory
        self._sources = matrix_of(
            np.concatenate([scene.snippets.length, np.bincount(memory.event, minlength=len(events))]),
            np.concatenate([scene.columns, scene.remembered_columns]),
            np.concatenate([values, memory.amount * rarity[scene.remembered_columns]]),
            scene.width,
        )

    def centroids(self, clusters: Ints, rows: Ints, with_dormant: bool = False) -> Centroids:
        """The centroids of clusters that hold these rows. An event with none is left empty, unless `with_dormant`."""
        weights = self.scene.weights[rows]
        present = totals(clusters, self.count, weights)
        roots = self.roots[: len(self.events)]
        events = np.arange(len(roots)) if with_dormant else np.flatnonzero(present[roots])
        sums = (
            grouping(
                np.concatenate([clusters, roots[events]]),
                self.count,
                np.concatenate([rows, self.scene.size + events]),
                np.concatenate([weights, np.ones(len(events))]),
                self.scene.size + len(roots),
            )
            @ self._sources
        )
        owners = rows_of(sums)
        lengths = np.sqrt(totals(owners, self.count, sums.data**2))
        values = sums.data / lengths[owners]
        heavy = values >= MIN_TERM_WEIGHT
        terms = np.bincount(owners[heavy], minlength=self.count)
        directions = matrix_of(terms, sums.indices[heavy], values[heavy], self.scene.width)
        return Centroids(directions, lengths, present + totals(roots, self.count, self.events.mass), present)

    def centroids_of(self, labels: Ints, with_dormant: bool = False) -> Centroids:
        rows = np.flatnonzero(labels != NONE)
        return self.centroids(labels[rows], rows, with_dormant)

    def nearest(self, centroids: Centroids) -> Ints:
        """The cluster that each snippet belongs in, or `NONE`."""
        similarities = self._directions @ centroids.directions.T.tocsr()
        near = similarities.data >= MIN_MEMBER_SIMILARITY
        similarities.data *= (centroids.sizes**SIZE_POWER).astype(np.float32)[similarities.indices]
        similarities.data *= near
        return row_maxima(similarities)

    def merge(self, centroids: Centroids, similarity: float) -> None:
        """Join clusters that are each other's nearest, round by round, as their summed centroids allow."""
        active = np.flatnonzero(centroids.present)
        cosines = centroids.directions[active] @ centroids.directions.T.tocsr()
        left, right = active[rows_of(cosines)], cosines.indices
        kept = (cosines.data >= FAINT_SIMILARITY) & ((left < right) | (centroids.present[right] == 0))
        left, right = np.minimum(left[kept], right[kept]), np.maximum(left[kept], right[kept])
        # Dot products add up when centroids do, so the rounds need no further matrix product.
        products = cosines.data[kept] * centroids.lengths[left] * centroids.lengths[right]
        squares, sizes = centroids.lengths**2, centroids.sizes
        for _ in range(MAX_MERGE_ROUNDS):
            alike = products / np.sqrt(squares[left] * squares[right])
            enough = np.flatnonzero(alike >= similarity + self._margins(left, right, sizes))
            if not len(enough):
                break
            links = enough[_ready(left[enough], right[enough], alike[enough])]
            roots = components(self.count, left[links], right[links])
            self.roots = roots[self.roots]
            left, right = np.minimum(roots[left], roots[right]), np.maximum(roots[left], roots[right])
            inner = left == right
            squares = totals(roots, self.count, squares) + 2 * totals(left[inner], self.count, products[inner])
            sizes = totals(roots, self.count, sizes)
            edges, edge_of = np.unique(pair_keys(left[~inner], right[~inner]), return_inverse=True)
            (left, right), products = halves(edges), totals(edge_of, len(edges), products[~inner])

    def _margins(self, older: Ints, younger: Ints, sizes: Floats) -> Floats:
        events = len(self.events)
        link = LINK_MARGIN + SURGE_MARGIN * np.log((sizes[younger] + 3) / (sizes[older] + 3)).clip(-4, 9)
        return np.where(younger < events, EVENT_MARGIN, np.where(older < events, link, 0))


def _ready(left: Ints, right: Ints, similarities: Floats) -> Bools:
    """The links that are the best of both their ends, or of one if they are sure."""
    best = best_of(np.concatenate([left, right]), np.tile(similarities, 2)) % len(left)
    return np.bincount(best, minlength=len(left)) >= np.where(similarities >= SURE_SIMILARITY, 1, 2)
