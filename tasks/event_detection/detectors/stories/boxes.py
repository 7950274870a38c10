"""Boxes: the snippets that hold a significant pair. Overlapping boxes make fragments, the seeds of events."""

from dataclasses import dataclass

import numpy as np

from event_detection.arrays import Bools, Floats, Ints, best_of, halves, pair_keys, positions_in, rows_of, starts_run
from event_detection.detectors.stories.scene import Scene
from event_detection.detectors.stories.sparse import NONE, grouping, totals
from event_detection.detectors.union_find import components
from event_detection.numbering import number

# Normalised pointwise mutual information: 0 for terms that meet by chance, 1 for terms that never part.
MIN_ASSOCIATION = 0.4
# A pair is novel in this many times the texts that its history leads one to expect.
MIN_RISE = 4.0
MIN_JACCARD = 0.5
# Where a horizon has many voices, a pair needs several, or it is one account's habit.
MANY_VOICES = 20
MIN_VOICES = 3


@dataclass(frozen=True)
class Boxes:
    # The columns of each box's two terms.
    first: Ints
    second: Ints
    novel: Bools
    # A box and a row of the scene, for each snippet in each box.
    box: Ints
    row: Ints

    def __len__(self) -> int:
        return len(self.first)

    def holders(self, scene: Scene) -> list[Bools]:
        """Which snippets are in a box, and which in a novel one."""
        return [np.bincount(rows, minlength=scene.size) > 0 for rows in (self.row, self.row[self.novel[self.box]])]


def reaches(texts: Floats, support: int) -> Bools:
    """Copies' shares of a vote may add up to a hair under one."""
    return texts > support - 1e-6


def find_boxes(scene: Scene, support: int, pairs: Ints, texts: Ints, tracked: Ints) -> Boxes:
    """A box for each term and its strongest partner, among the window's `pairs` and those `tracked` from before."""
    first, second, counts = _candidates(scene, support, pairs, texts, tracked)
    if scene.earlier:
        pair, row = scene.holders(first, second)
        counts = totals(pair, len(first), scene.votes[row])
    frequent = reaches(counts, support)
    first, second, counts = first[frequent], second[frequent], counts[frequent]

    # Judged by their usual shares, the words of an event that fills the whole horizon still belong together.
    shares = np.minimum(scene.term_texts / scene.texts, scene.background)
    joint = counts / (scene.texts + 1)
    information = np.log(joint / (shares[first] * shares[second]))
    associated = np.flatnonzero(information >= MIN_ASSOCIATION * -np.log(joint))
    ends = np.concatenate([first[associated], second[associated]])
    chosen = np.unique(np.tile(associated, 2)[best_of(ends, np.tile((counts * information)[associated], 2))])
    first, second = first[chosen], second[chosen]

    box, row = scene.holders(first, second)
    counts = totals(box, len(first), scene.votes[row])
    kept = reaches(counts, support) & _has_several_voices(scene, box, row, len(first))
    chosen_pairs, sizes = pair_keys(scene.terms[first], scene.terms[second]), np.bincount(box, minlength=len(first))
    expected = scene.history.expected_texts(chosen_pairs, sizes, scene.size)
    novel = counts >= MIN_RISE * expected
    return Boxes(first[kept], second[kept], novel[kept], (np.cumsum(kept) - 1)[box[kept[box]]], row[kept[box]])


def _candidates(scene: Scene, support: int, pairs: Ints, texts: Ints, tracked: Ints) -> tuple[Ints, Ints, Floats]:
    """The columns of the pairs whose terms are both frequent, and how many texts of the window hold them."""
    # Most of a small window's pairs have hardly been seen. Half the support allows for what history has let fade.
    seen = scene.history.texts_ever(pairs) > support / 2
    pairs, texts = pairs[seen], texts[seen]
    tracked = tracked[positions_in(pairs, tracked) == NONE]
    counts = np.concatenate([texts, np.zeros(len(tracked))])
    frequent = np.flatnonzero(reaches(scene.term_texts, support))
    first, second = (positions_in(scene.terms[frequent], terms) for terms in halves(np.concatenate([pairs, tracked])))
    kept = (first != NONE) & (second != NONE)
    return frequent[first[kept]], frequent[second[kept]], counts[kept]


def _has_several_voices(scene: Scene, box: Ints, row: Ints, boxes: int) -> Bools:
    if scene.voices.max() + 1 < MANY_VOICES:
        return np.ones(boxes, bool)
    speakers = np.sort(pair_keys(box, scene.voices[row]))
    return np.bincount(halves(speakers[starts_run(speakers)])[0], minlength=boxes) >= MIN_VOICES


def fragments(scene: Scene, boxes: Boxes) -> tuple[Ints, Ints]:
    """The boxes that grew, joined where they overlap: a fragment's number and a row for each of its snippets.

    A box within an event seeds a fragment too, so a story that slipped into another can break away as it grows.
    """
    sizes = np.bincount(boxes.box, minlength=len(boxes))
    growing = np.bincount(boxes.box, boxes.row >= scene.earlier, len(boxes)) > 0
    seeding = growing[boxes.box]
    box, row = boxes.box[seeding], boxes.row[seeding]
    if not len(box):
        return box, row
    members = grouping(box, len(boxes), row, np.ones(len(row)), scene.size)
    overlaps = members @ grouping(row, scene.size, box, np.ones(len(row)), len(boxes))
    left, right, shared = rows_of(overlaps), overlaps.indices, overlaps.data
    alike = shared > MIN_JACCARD * (sizes[left] + sizes[right] - shared)
    fragment = number(components(len(boxes), left[alike], right[alike])[box])[1]
    entries = np.sort(pair_keys(fragment, row))
    return halves(entries[starts_run(entries)])
