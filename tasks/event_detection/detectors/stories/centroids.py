"""Centroids: how much of each term a cluster holds, and when. Clusters are the open events, then the new fragments."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from event_detection.arrays import Floats, Ints, best_of, rows_of
from event_detection.detectors.stories.events import OpenEvents
from event_detection.detectors.stories.keys import is_number
from event_detection.detectors.stories.scene import PERIODS, Scene
from event_detection.detectors.stories.sparse import NONE, grouping, matrix_of, totals

# Dates and counters always look new, so a number counts as this routine whatever its history.
NUMBER_ROUTINE = 0.8
# People's texts seldom have a greater share of numbers among their words.
USUAL_NUMBERS = 0.2

_nearness = np.exp(-np.abs(np.subtract.outer(np.arange(PERIODS), np.arange(PERIODS))))
SMOOTHING = _nearness / _nearness.sum(axis=0)


def smoothed(profiles: Floats | Ints) -> Floats:
    """Lets each period spill into its neighbours."""
    # Unlike `@`, this adds in the same order on every processor.
    spilled: Floats = np.einsum("...i,ij->...j", profiles, SMOOTHING)
    return spilled


@dataclass(frozen=True)
class Centroids:
    scene: Scene
    # A cluster, a column and the weight of the snippets that hold it, sorted by cluster.
    cluster: Ints
    column: Ints
    amount: Floats
    # For each cluster, the weight of its snippets: all of them, and those around each period of the horizon.
    sizes: Floats
    profiles: Floats
    # The weight of its snippets that were in no event before this window.
    fresh: Floats

    def __len__(self) -> int:
        return len(self.sizes)

    def foremost(self, entries: Ints, scores: Floats, limit: int) -> Ints:
        """The entries that are among the `limit` best of their term."""
        columns = self.column[entries]
        crowded = np.flatnonzero(np.bincount(columns)[columns] > limit)
        if not len(crowded):
            return entries
        dropped = np.delete(crowded, best_of(columns[crowded], scores[crowded], limit))
        return np.delete(entries, dropped)

    def by_cluster(self, entries: Ints, values: Floats) -> csr_array:
        """Clusters by terms, with a value for each of these entries."""
        return matrix_of(
            np.bincount(self.cluster[entries], minlength=len(self)), self.column[entries], values, self.scene.width
        )

    def by_term(self, entries: Ints, values: Floats) -> csr_array:
        return grouping(self.column[entries], self.scene.width, self.cluster[entries], values, len(self))

    def routine(self, roots: Ints) -> Floats:
        """For each root, that of the clusters which have merged into it."""
        shares = self.amount / self.scene.weights.sum()
        return routine(self.scene, roots[self.cluster], len(self), self.column, np.maximum(self.amount - 1, 0), shares)

    def templateness(self) -> Floats:
        """Above 0 for machine-written reports, whose words are routine and have many numbers among them."""
        numbers = totals(self.cluster, len(self), self.amount * is_number(self.scene.terms)[self.column])
        shares = numbers / np.maximum(totals(self.cluster, len(self), self.amount), 1e-9)
        return np.multiply(np.maximum(shares - USUAL_NUMBERS, 0), self.routine(np.arange(len(self))))


def routine(scene: Scene, owner: Ints, count: int, column: Ints, amount: Floats, share: Floats) -> Floats:
    """How much of each owner's vocabulary would have been there anyway, from 0 to 1.

    An owner has an `amount` of a term, which makes up a `share` of the horizon.
    """
    ordinary = np.where(is_number(scene.terms[column]), NUMBER_ROUTINE, np.minimum(scene.background[column] / share, 1))
    emphasis = (amount * scene.rarity[column]) ** 2 + 1e-9
    return totals(owner, count, emphasis * ordinary) / np.maximum(totals(owner, count, emphasis), 1e-9)


class CentroidMaker:
    def __init__(self, scene: Scene, events: OpenEvents) -> None:
        self._scene, self._mass = scene, events.mass
        # What an event remembers of snippets beyond the horizon stands in one more row.
        self._sources = matrix_of(
            np.concatenate([scene.snippets.length, np.bincount(events.memory.event, minlength=len(events))]),
            np.concatenate([scene.columns, scene.remembered_columns]),
            np.concatenate([scene.matrix.data, events.memory.amount], dtype=np.float32),
            scene.width,
        )

    def of_rows(self, roots: Ints, clusters: Ints, rows: Ints, with_dormant: bool = False) -> Centroids:
        """Of clusters that hold these rows, and the memories of the events whose `roots` they are.

        An event with no row is dormant, and is left empty unless asked for.
        """
        scene, count, heirs = self._scene, len(roots), roots[: len(self._mass)]
        weights = scene.weights[rows]
        present = totals(clusters, count, weights)
        events = np.arange(len(heirs)) if with_dormant else np.flatnonzero(present[heirs])
        summing = grouping(
            np.concatenate([clusters, heirs[events]]),
            count,
            np.concatenate([rows, scene.size + events]),
            np.concatenate([weights, np.ones(len(events))]),
            scene.size + len(heirs),
        )
        sums = summing @ self._sources
        profiles = totals(clusters * PERIODS + scene.periods[rows], count * PERIODS, weights).reshape(count, PERIODS)
        fresh = totals(clusters, count, weights * (scene.snippets.event[rows] == NONE))
        sizes = present + totals(heirs, count, self._mass)
        return Centroids(scene, rows_of(sums), sums.indices, sums.data, sizes, smoothed(profiles), fresh)

    def of_labels(self, roots: Ints, labels: Ints, with_dormant: bool = False) -> Centroids:
        rows = np.flatnonzero(labels != NONE)
        return self.of_rows(roots, roots[labels[rows]], rows, with_dormant)
