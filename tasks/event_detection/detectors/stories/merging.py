"""Joins clusters whose centroids are alike. This both builds an event from its fragments and links it to its past."""

from dataclasses import dataclass

import numpy as np

from event_detection.arrays import Floats, Ints, best_of, halves, pair_keys, rows_of
from event_detection.detectors.stories.centroids import Centroids
from event_detection.detectors.stories.scene import PERIODS, Scene
from event_detection.detectors.stories.sparse import totals
from event_detection.detectors.union_find import components
from event_detection.numbering import number

# Lighter terms of a centroid of length one, and fainter cosines, are taken as zero.
MIN_TERM_WEIGHT = 0.04
FAINT_SIMILARITY = 0.06
# A term links only the clusters in which it weighs most, or the links would grow with the square of the clusters.
NEIGHBOURS_PER_TERM = 64

# What a merge needs on top of `merge_similarity` if one side, or both, is an event already reported.
EVENT_MARGIN = 0.23
# A trickle after a large event is its tail, while a surge after a small one is news: the margin follows their ratio.
# Snippets that a fragment takes from events are no surge.
SURGE_MARGIN = 0.07
MIN_RATIO_TO_DORMANT = 1 / 50
# Beside an event that is still going, a small cluster may as well be the start of another.
MIN_RATIO_TO_ACTIVE = 1 / 16
MIN_MARGIN = EVENT_MARGIN + SURGE_MARGIN * np.log(MIN_RATIO_TO_DORMANT)
# Machine-written reports share their frame whatever they report, so a cluster of them absorbs others less easily.
TEMPLATE_MARGIN = 3.0

# Clusters that are busy at the same times count as more alike, and those that are not as less.
TIME_WEIGHT = 0.7
USUAL_TIME_SIMILARITY = 0.75
MAX_TIME_FACTOR = np.exp(TIME_WEIGHT * (1 - USUAL_TIME_SIMILARITY))
# Added to each cluster's times, evenly, since a few snippets say little about when it was busy.
EVEN_SNIPPETS = 5

# From here up, a cluster joins its nearest even if that has a nearer one.
SURE_SIMILARITY = 0.5
MAX_ROUNDS = 20


@dataclass(frozen=True)
class Graph:
    """What merging needs to know of the centroids. All of it adds up when they do, so it is worked out only once."""

    # Two clusters, and the dot product of their tf-idf vectors.
    older: Ints
    younger: Ints
    products: Floats
    # For each cluster: its dot product with itself, and what `Centroids` says. `templated` is size times templateness.
    squares: Floats
    sizes: Floats
    fresh: Floats
    templated: Floats
    profiles: Floats


def merge(scene: Scene, centroids: Centroids, events: int, similarity: float) -> Ints:
    """The oldest cluster that each is to be one with. The first `events` clusters are events already.

    Each round joins the clusters that are each other's nearest, so a chain of faint links never forms.
    """
    graph = _graph(scene, centroids)
    merged: Ints = np.arange(len(centroids))
    for _ in range(MAX_ROUNDS):
        older, younger = _links(graph, events, similarity)
        if not len(older):
            break
        roots = components(len(centroids), older, younger)
        merged, graph = roots[merged], _contracted(graph, roots)
    return merged


def _graph(scene: Scene, centroids: Centroids) -> Graph:
    """Two dormant events were compared when they were active, and are not again."""
    weights = centroids.amount * scene.rarity[centroids.column]
    squares = totals(centroids.cluster, len(centroids), weights**2)
    lengths = np.sqrt(squares)
    weights /= lengths[centroids.cluster]
    heavy: Ints = np.flatnonzero(weights >= MIN_TERM_WEIGHT)
    heavy = centroids.foremost(heavy, weights[heavy], NEIGHBOURS_PER_TERM)
    is_active = centroids.profiles.sum(axis=1) > 0
    active = heavy[is_active[centroids.cluster[heavy]]]
    cosines = centroids.by_cluster(active, weights[active]) @ centroids.by_term(heavy, weights[heavy])
    left, right = rows_of(cosines), cosines.indices
    kept = np.flatnonzero((cosines.data >= FAINT_SIMILARITY) & ((left < right) | ~is_active[right]))
    left, right = left[kept], right[kept]
    return Graph(
        older=np.minimum(left, right),
        younger=np.maximum(left, right),
        products=cosines.data[kept] * lengths[left] * lengths[right],
        squares=squares,
        sizes=centroids.sizes,
        fresh=centroids.fresh,
        templated=centroids.sizes * centroids.templateness(),
        profiles=centroids.profiles,
    )


def _links(graph: Graph, events: int, similarity: float) -> tuple[Ints, Ints]:
    """Of the pairs that are alike enough, those that are the best of both their ends, or of one if they are sure."""
    cosines = graph.products / np.sqrt(graph.squares[graph.older] * graph.squares[graph.younger])
    near = cosines * MAX_TIME_FACTOR >= similarity + MIN_MARGIN
    older, younger = graph.older[near], graph.younger[near]
    alike = cosines[near] * _time_factors(graph.profiles[older], graph.profiles[younger])
    enough = alike >= similarity + _margins(graph, older, younger, events)
    older, younger, alike = older[enough], younger[enough], alike[enough]
    # Both ends must break ties alike, or equal links could all wait for each other.
    best = best_of(np.column_stack([older, younger]).ravel(), alike.repeat(2)) // 2
    ready = np.bincount(best, minlength=len(older)) >= np.where(alike >= SURE_SIMILARITY, 1, 2)
    return older[ready], younger[ready]


def _time_factors(left: Floats, right: Floats) -> Floats:
    """What the cosines of clusters with these profiles are multiplied by. A dormant event has no times to compare."""
    both = left.any(axis=1) & right.any(axis=1)
    left, right = left + EVEN_SNIPPETS / PERIODS, right + EVEN_SNIPPETS / PERIODS
    together = (left * right).sum(axis=1) / np.sqrt((left**2).sum(axis=1) * (right**2).sum(axis=1))
    factors: Floats = np.exp(TIME_WEIGHT * (together - USUAL_TIME_SIMILARITY) * both)
    return factors


def _margins(graph: Graph, older: Ints, younger: Ints, events: int) -> Floats:
    """What each pair of clusters needs on top of `merge_similarity`."""
    sizes, from_event = graph.sizes, older < events
    # A few snippets are added to each side, since the ratio of two small counts says little.
    ratio = (graph.fresh[younger] + 3) / (sizes[older] + 3)
    ratio = np.maximum(ratio, np.where(graph.profiles[older].any(axis=1), MIN_RATIO_TO_ACTIVE, MIN_RATIO_TO_DORMANT))
    larger = np.where(sizes[older] < sizes[younger], younger, older)
    for_fragment = SURGE_MARGIN * np.log(ratio) * from_event + TEMPLATE_MARGIN * graph.templated[larger] / sizes[larger]
    margins: Floats = EVENT_MARGIN * from_event + for_fragment * (younger >= events)
    return margins


def _contracted(graph: Graph, roots: Ints) -> Graph:
    """The graph with each cluster added to its root."""
    count = len(roots)
    grown = np.bincount(roots, minlength=count)[roots] > 1
    touched = grown[graph.older] | grown[graph.younger]
    left, right = roots[graph.older[touched]], roots[graph.younger[touched]]
    edges, edge_of = number(pair_keys(np.minimum(left, right), np.maximum(left, right)))
    (older, younger), products = halves(edges), totals(edge_of, len(edges), graph.products[touched])
    inner = older == younger
    moved, profiles = np.flatnonzero(roots != np.arange(count)), graph.profiles.copy()
    np.add.at(profiles, roots[moved], profiles[moved])
    return Graph(
        older=np.concatenate([graph.older[~touched], older[~inner]]),
        younger=np.concatenate([graph.younger[~touched], younger[~inner]]),
        products=np.concatenate([graph.products[~touched], products[~inner]]),
        squares=totals(roots, count, graph.squares) + 2 * totals(older[inner], count, products[inner]),
        sizes=totals(roots, count, graph.sizes),
        fresh=totals(roots, count, graph.fresh),
        templated=totals(roots, count, graph.templated),
        profiles=profiles,
    )
