"""From boxes to a verdict: which snippets are in which events once this window is in."""

from dataclasses import dataclass

import numpy as np

from event_detection.arrays import Bools, Floats, Ints, best_of, halves, pair_keys
from event_detection.detectors.stories.assigning import assign
from event_detection.detectors.stories.boxes import Boxes, fragments, reaches
from event_detection.detectors.stories.centroids import CentroidMaker
from event_detection.detectors.stories.events import OpenEvents
from event_detection.detectors.stories.merging import merge
from event_detection.detectors.stories.scene import Scene
from event_detection.detectors.stories.sparse import NONE, relabel, totals
from event_detection.detectors.union_find import components

# A cluster is a heap of look-alikes unless this share of its texts is in a box: in a novel one, to be born.
MIN_BOXED_SHARE = 0.4
# Nor is a cluster born if its words are mostly routine, or its other texts are under this share of the support.
MAX_ROUTINE = 0.85
MIN_EXCESS = 0.4
# In a larger horizon, a second merge is left out to save time.
BUSY = 25_000


@dataclass(frozen=True)
class Verdict:
    """Clusters are the open events, then the window's fragments."""

    # For each snippet, its cluster or `NONE`.
    labels: Ints
    # For each cluster, the oldest that it has merged with, and whether it is an event from now on.
    roots: Ints
    standing: Bools


def cluster(scene: Scene, boxes: Boxes, events: OpenEvents, support: int, similarity: float) -> Verdict:
    """Events and fragments compete for snippets and merge, in turns. Then each must show that it is an event."""
    fragment, seeds = fragments(scene, boxes)
    roots: Ints = np.arange(len(events) + fragment.max(initial=NONE) + 1)
    members = np.flatnonzero(scene.snippets.event != NONE)
    owners = np.concatenate([scene.snippets.event[members], len(events) + fragment])
    maker = CentroidMaker(scene, events)
    labels = assign(scene, maker.of_rows(roots, owners, np.concatenate([members, seeds])))
    centroids = maker.of_labels(roots, labels, with_dormant=True)
    roots = merge(scene, centroids, len(events), similarity)
    if (roots != np.arange(len(roots))).any():
        # A merged cluster draws snippets that none of its parts did.
        centroids = maker.of_labels(roots, labels)
        labels = assign(scene, centroids)
        # With those it may prove alike to more. Where windows are short, the next one sees to that.
        if scene.earlier < scene.size / 2 and scene.size <= BUSY:
            centroids = maker.of_labels(roots, labels, with_dormant=True)
            roots = merge(scene, centroids, len(events), similarity)[roots]
    roots = _follow_snippets(scene, roots, relabel(labels, roots), events, support)
    return _judge(scene, boxes, roots, relabel(labels, roots), centroids.routine(roots), len(events), support)


def _follow_snippets(scene: Scene, roots: Ints, labels: Ints, events: OpenEvents, support: int) -> Ints:
    """The roots, once each event that has lost most of its snippets to one cluster has merged with it."""
    count, before = len(roots), relabel(scene.snippets.event, roots)
    moved = (before != labels) & (before != NONE) & (labels != NONE)
    if not moved.any():
        return roots
    moves, sizes = np.unique(pair_keys(before[moved], labels[moved]), return_counts=True)
    largest = best_of(halves(moves)[0], sizes)
    loser, taker = halves(moves[largest])
    kept, remembered = scene.texts_in(labels, count)[loser], totals(roots[: len(events)], count, events.mass)[loser]
    gone = ~reaches(kept, support) & (sizes[largest] >= kept + remembered)
    return components(count, loser[gone], taker[gone])[roots]


def _judge(
    scene: Scene, boxes: Boxes, roots: Ints, labels: Ints, routine: Floats, events: int, support: int
) -> Verdict:
    """Only a sound cluster gains snippets, or is born."""
    count = len(roots)
    is_event = np.arange(count) < events
    texts = scene.texts_in(labels, count)
    boxed, novel = (scene.texts_in(np.where(each, labels, NONE), count) for each in boxes.holders(scene))
    large = reaches(texts, support)
    newsworthy = (routine <= MAX_ROUTINE) & (texts * (1 - routine) >= MIN_EXCESS * support)
    born = (novel >= MIN_BOXED_SHARE * texts) & large & newsworthy
    sound = np.where(is_event, boxed >= MIN_BOXED_SHARE * texts, born)
    # A thriving event drops snippets that no longer fit. A fading one keeps those that no other takes.
    before = relabel(scene.snippets.event, roots)
    unclaimed = np.where(np.append(sound & large, False)[before], NONE, before)
    labels = np.where(np.append(sound, False)[labels], labels, unclaimed)
    return Verdict(labels, roots, (roots == np.arange(count)) & (is_event | sound))
