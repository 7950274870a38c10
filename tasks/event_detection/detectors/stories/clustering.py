"""From boxes to a verdict: which snippets are in which events once this window is in."""

from dataclasses import dataclass

import numpy as np

from event_detection.arrays import Bools, Floats, Ints
from event_detection.detectors.stories.assigning import assign
from event_detection.detectors.stories.boxes import Boxes, fragments, reaches
from event_detection.detectors.stories.centroids import CentroidMaker
from event_detection.detectors.stories.events import OpenEvents
from event_detection.detectors.stories.keys import halves, pair_keys
from event_detection.detectors.stories.merging import merge
from event_detection.detectors.stories.scene import Scene
from event_detection.detectors.stories.sparse import NONE, best_of, relabel, totals
from event_detection.detectors.union_find import components

# A cluster is a heap of look-alikes unless this share of its texts is in a box: in a novel one, to be born.
MIN_BOXED_SHARE = 0.5
# Nor is a cluster born if its words are mostly routine.
MAX_ROUTINE = 0.85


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
    roots = np.arange(len(events) + fragment.max(initial=NONE) + 1)
    members = np.flatnonzero(scene.snippets.event != NONE)
    maker = CentroidMaker(scene, events)
    owners = np.concatenate([scene.snippets.event[members], len(events) + fragment])
    labels = assign(scene, maker.of_rows(roots, owners, np.concatenate([members, seeds])))
    centroids = maker.of_labels(roots, labels, with_dormant=True)
    roots = merge(scene, centroids, len(events), similarity)
    if (roots != np.arange(len(roots))).any():
        # A merged cluster draws snippets that none of its parts did, and with those it may prove alike to more.
        labels = assign(scene, maker.of_labels(roots, labels))
        centroids = maker.of_labels(roots, labels, with_dormant=True)
        roots = merge(scene, centroids, len(events), similarity)[roots]
        labels = relabel(labels, roots)

    is_event = np.arange(len(roots)) < len(events)
    texts = scene.texts_in(labels, len(roots))
    boxed, novel = (scene.texts_in(np.where(each, labels, NONE), len(roots)) for each in boxes.holders(scene))
    sound = np.where(
        is_event,
        (boxed >= MIN_BOXED_SHARE * texts) & (texts > 0),
        (novel >= MIN_BOXED_SHARE * texts) & reaches(texts, support) & (centroids.routine(scene, roots) <= MAX_ROUTINE),
    )
    # An event that is fading takes no more snippets, and keeps those that no other takes.
    before = relabel(scene.snippets.event, roots)
    choosy = np.append(sound & reaches(texts, support), False)[before]
    labels = np.where(np.append(sound, False)[labels], labels, np.where(choosy, NONE, before))

    heirs = _heirs(scene, before, labels, totals(roots[: len(events)], len(roots), events.mass), support)
    roots = heirs[roots]
    return Verdict(relabel(labels, heirs), roots, (roots == np.arange(len(roots))) & (is_event | sound))


def _heirs(scene: Scene, before: Ints, after: Ints, masses: Floats, support: int) -> Ints:
    """A young event that has lost most of its snippets to another, and is too small now, has merged with it."""
    count = len(masses)
    moved = (before != after) & (before != NONE) & (after != NONE)
    if not moved.any():
        return np.arange(count)
    moves, sizes = np.unique(pair_keys(before[moved], after[moved]), return_counts=True)
    largest = best_of(halves(moves)[0], sizes)
    loser, taker = halves(moves[largest])
    left = scene.texts_in(after, count)[loser]
    gone = ~reaches(left, support) & (sizes[largest] >= left + masses[loser])
    return components(count, loser[gone], taker[gone])
