"""Joins clusters whose centroids are alike. This both builds an event from its fragments and links it to its past."""

import numpy as np

from event_detection.arrays import Bools, Floats, Ints
from event_detection.detectors.stories.centroids import Centroids
from event_detection.detectors.stories.keys import halves, pair_keys
from event_detection.detectors.stories.scene import PERIODS, Scene
from event_detection.detectors.stories.sparse import best_of, number, rows_of, totals
from event_detection.detectors.union_find import components

# Lighter terms of a centroid of length one, and fainter cosines, are taken as zero.
MIN_TERM_WEIGHT = 0.04
FAINT_SIMILARITY = 0.06
# A term links only the clusters in which it weighs most, or the links would grow with the square of the clusters.
NEIGHBOURS_PER_TERM = 64
# What a merge needs on top of `merge_similarity` if one side, or both, is an event already reported.
EVENT_MARGIN = 0.22
# A trickle after a large event is its tail, while a surge after a small one is news: the margin follows their ratio.
SURGE_MARGIN = 0.07
MIN_RATIO_TO_DORMANT = 1 / 50
# Beside an event that is still going, a small cluster may as well be the start of another.
MIN_RATIO_TO_ACTIVE = 1 / 8
# Machine-written reports are full of numbers and share their frame, so a cluster of them absorbs others less easily.
USUAL_NUMBERS = 0.2
NUMBER_MARGIN = 2.0
# Clusters that are busy at the same times count as more alike, and those that are not as less.
TIME_WEIGHT = 0.7
USUAL_TIME_SIMILARITY = 0.75
# Added to each cluster's times, evenly, since a few snippets say little about when it was busy.
EVEN_SNIPPETS = 5
# From here up, a cluster joins its nearest even if that has a nearer one.
SURE_SIMILARITY = 0.5
MAX_ROUNDS = 20

MIN_MARGIN = EVENT_MARGIN + SURGE_MARGIN * np.log(MIN_RATIO_TO_DORMANT)
MAX_TIME_FACTOR = np.exp(TIME_WEIGHT * (1 - USUAL_TIME_SIMILARITY))


def merge(scene: Scene, centroids: Centroids, events: int, similarity: float) -> Ints:
    """The oldest cluster that each is to be one with. The first `events` clusters are events already.

    Each round joins the clusters that are each other's nearest, so a chain of faint links never forms.
    """
    count, sizes, profiles = len(centroids), centroids.sizes, centroids.profiles
    older, younger, products, squares = _dot_products(scene, centroids)
    merged = np.arange(count)
    numbers = sizes * centroids.numeric(scene)
    for _ in range(MAX_ROUNDS):
        alike = products / np.sqrt(squares[older] * squares[younger])
        near = np.flatnonzero(alike * MAX_TIME_FACTOR >= similarity + MIN_MARGIN)
        left, right = older[near], younger[near]
        alike = alike[near] * _time_factors(profiles[left], profiles[right])
        enough = alike >= similarity + _margins(left, right, events, sizes, numbers, centroids.present)
        if not enough.any():
            break
        links = near[enough][_nearest(left[enough], right[enough], alike[enough])]
        roots = components(count, older[links], younger[links])
        merged = roots[merged]

        # Dot products add up when centroids do, so later rounds need no matrix product.
        grown = np.bincount(roots, minlength=count)[roots] > 1
        touched = grown[older] | grown[younger]
        left, right = roots[older[touched]], roots[younger[touched]]
        edges, edge_of = number(pair_keys(np.minimum(left, right), np.maximum(left, right)))
        (left, right), sums = halves(edges), totals(edge_of, len(edges), products[touched])
        inner = left == right
        squares = totals(roots, count, squares) + 2 * totals(left[inner], count, sums[inner])
        older, younger, products = (
            np.concatenate([old[~touched], new[~inner]])
            for old, new in ((older, left), (younger, right), (products, sums))
        )
        sizes, numbers = totals(roots, count, sizes), totals(roots, count, numbers)
        moved, profiles = np.flatnonzero(roots != np.arange(count)), profiles.copy()
        np.add.at(profiles, roots[moved], profiles[moved])
    return merged


def _margins(older: Ints, younger: Ints, events: int, sizes: Floats, numbers: Floats, present: Floats) -> Floats:
    """What each pair of clusters needs on top of `merge_similarity`."""
    # A few snippets are added to each side, since the ratio of two small counts says little.
    ratio = (sizes[younger] + 3) / (sizes[older] + 3)
    ratio = np.maximum(ratio, np.where(present[older] > 0, MIN_RATIO_TO_ACTIVE, MIN_RATIO_TO_DORMANT))
    to_event = EVENT_MARGIN + SURGE_MARGIN * np.log(ratio) * (younger >= events)
    larger = np.where(sizes[older] < sizes[younger], younger, older)
    to_template = NUMBER_MARGIN * np.maximum(numbers[larger] / sizes[larger] - USUAL_NUMBERS, 0)
    margins: Floats = to_event * (older < events) + to_template
    return margins


def _dot_products(scene: Scene, centroids: Centroids) -> tuple[Ints, Ints, Floats, Floats]:
    """Pairs of clusters, of which one at least is active, with their tf-idf dot product; and each one's with itself."""
    weights = centroids.amount * scene.rarity[centroids.column]
    squares = totals(centroids.cluster, len(centroids), weights**2)
    lengths = np.sqrt(squares)
    weights /= lengths[centroids.cluster]
    heavy = np.flatnonzero(weights >= MIN_TERM_WEIGHT)
    heavy = centroids.foremost(heavy, weights[heavy], NEIGHBOURS_PER_TERM)
    directions = centroids.by_term(heavy, weights[heavy], scene.width)
    active = heavy[centroids.present[centroids.cluster[heavy]] > 0]
    cosines = centroids.by_cluster(active, weights[active], scene.width) @ directions
    clear = np.flatnonzero(cosines.data >= FAINT_SIMILARITY)
    left, right = rows_of(cosines)[clear], cosines.indices[clear]
    once = (left < right) | (centroids.present[right] == 0)
    left, right = left[once], right[once]
    products = cosines.data[clear[once]] * lengths[left] * lengths[right]
    return np.minimum(left, right), np.maximum(left, right), products, squares


def _time_factors(left: Floats, right: Floats) -> Floats:
    """What the cosines of these clusters are multiplied by. A dormant event has no times to compare."""
    both = left.any(axis=1) & right.any(axis=1)
    left, right = left + EVEN_SNIPPETS / PERIODS, right + EVEN_SNIPPETS / PERIODS
    together = (left * right).sum(axis=1) / np.sqrt((left**2).sum(axis=1) * (right**2).sum(axis=1))
    factors: Floats = np.exp(TIME_WEIGHT * (together - USUAL_TIME_SIMILARITY) * both)
    return factors


def _nearest(left: Ints, right: Ints, similarities: Floats) -> Bools:
    """The links that are the best of both their ends, or of one if they are sure."""
    # Both ends must break ties alike, or equal links could all wait for each other.
    best = best_of(np.column_stack([left, right]).ravel(), similarities.repeat(2)) // 2
    return np.bincount(best, minlength=len(left)) >= np.where(similarities >= SURE_SIMILARITY, 1, 2)
