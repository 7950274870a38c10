"""What a window says about its events: their keywords and scores, and the pairs that they rest on."""

import numpy as np

from event_detection.arrays import Floats, Ints
from event_detection.detectors.stories.boxes import Boxes
from event_detection.detectors.stories.events import KEYWORDS, OpenEvents
from event_detection.detectors.stories.journal import Journal
from event_detection.detectors.stories.keys import halves, pair_keys
from event_detection.detectors.stories.scene import Scene
from event_detection.detectors.stories.sparse import NONE, best_of, find, number, totals

# Keywords are renewed while an event has this share of its peak, so that its tail does not rename it.
NEAR_PEAK = 0.5
MIN_KEYWORD_SHARE = 0.1


def report_events(
    journal: Journal,
    window_no: int,
    scene: Scene,
    labels: Ints,
    events: OpenEvents,
    grown: Ints,
    rarity: Floats,
    usual: Floats,
    trust: float,
) -> None:
    """Update and report the events at the places `grown`."""
    count = len(grown)
    owners = find(grown, labels)
    rows = np.flatnonzero(owners != NONE)
    texts = totals(owners, count, scene.votes)
    speakers, speaker_of = np.unique(pair_keys(owners[rows], scene.voices[rows]), return_inverse=True)
    # An account that keeps posting counts for the root of its texts.
    said = totals(speaker_of, len(speakers), scene.votes[rows])
    voices = totals(halves(speakers)[0], count, np.minimum(said, np.sqrt(said)))
    peak = events.peak_voices[grown] = np.maximum(events.peak_voices[grown], voices)
    events.peak_share[grown] = np.maximum(events.peak_share[grown], texts / scene.texts)

    words = np.flatnonzero(owners[scene.rows] != NONE)
    entries, entry_of = np.unique(pair_keys(owners[scene.rows[words]], scene.columns[words]), return_inverse=True)
    owner, column = halves(entries)
    shares = totals(entry_of, len(entries), scene.votes[scene.rows[words]]) / texts[owner]
    common = np.flatnonzero(shares >= MIN_KEYWORD_SHARE)
    top = common[best_of(owner[common], (shares * rarity[column])[common], KEYWORDS)]
    owner, column, shares = owner[top], column[top], shares[top]

    keyword_of = np.full(len(entries), NONE)
    keyword_of[top] = np.arange(len(top))
    keyword_of = keyword_of[entry_of]
    keywords = np.full((count, KEYWORDS), NONE)
    keywords[owner, np.arange(len(top)) - owner.searchsorted(owner)] = scene.commonest_spellings(
        keyword_of[keyword_of != NONE], scene.snippets.words[words[keyword_of != NONE]]
    )
    renewed = voices >= NEAR_PEAK * peak
    events.keywords[grown[renewed]] = keywords[renewed]

    # At its peak, how much of the event's vocabulary would have been there anyway?
    ordinary = usual[column] / (usual[column] + events.peak_share[grown][owner] * shares)
    emphasis = shares**2
    routine = totals(owner, count, emphasis * ordinary) / np.maximum(totals(owner, count, emphasis), 1e-9)
    scores = peak * (1 - routine) ** 2
    journal.add("sightings", window_no, event=events.key[grown], keywords=events.keywords[grown], score=scores)


def report_boxes(
    journal: Journal, window_no: int, scene: Scene, labels: Ints, events: OpenEvents, boxes: Boxes
) -> None:
    """A box belongs to the event that has most of its snippets."""
    columns, ends = number(np.concatenate([boxes.first, boxes.second]))
    places = np.full(scene.width, NONE)
    places[columns] = np.arange(len(columns))
    groups = places[scene.columns]
    words = scene.commonest_spellings(groups[groups != NONE], scene.snippets.words[groups != NONE])[ends]
    word_a, word_b = words[: len(boxes)], words[len(boxes) :]

    snippets = np.bincount(boxes.box[boxes.row >= scene.earlier], minlength=len(boxes))
    seen = snippets > 0
    journal.add("pair_counts", window_no, word_a=word_a[seen], word_b=word_b[seen], snippets=snippets[seen])

    owners = labels[boxes.row]
    shared, sizes = np.unique(pair_keys(boxes.box, owners)[owners != NONE], return_counts=True)
    box, event = halves(shared[best_of(halves(shared)[0], sizes)])
    journal.add("boxes", window_no, word_a=word_a[box], word_b=word_b[box], event=events.key[event])
