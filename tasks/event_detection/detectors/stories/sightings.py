"""What a window says about its events: their keywords and scores, and the pairs that they rest on."""

import numpy as np

from event_detection.arrays import Floats, Ints, best_of, halves, pair_keys, ranks_in_runs, rows_of, starts_run
from event_detection.detectors.stories.boxes import Boxes
from event_detection.detectors.stories.centroids import routine
from event_detection.detectors.stories.events import KEYWORDS, OpenEvents
from event_detection.detectors.stories.journal import Journal
from event_detection.detectors.stories.keys import is_number, terms_in
from event_detection.detectors.stories.scene import Scene
from event_detection.detectors.stories.sparse import NONE, grouping, relabel, totals
from event_detection.numbering import number

# Keywords are renewed while an event has this share of its peak, so that its tail does not rename it.
NEAR_PEAK = 0.9
MIN_KEYWORD_SHARE = 0.08
NUMBER_WEIGHT = 0.5
# An event born after this much history is known to be new.
TRUSTED_HORIZONS = 1.5
# A story's leading words are in most of its snippets. A loose topic's are not, and it scores less.
LEADING_WORDS = 3
FULL_FOCUS = 0.55


def report_events(journal: Journal, scene: Scene, labels: Ints, events: OpenEvents, changed: Ints) -> None:
    """Update and report the events at the places `changed`."""
    count = len(changed)
    owners = relabel(labels, _numbering(changed, len(events)))
    rows = np.flatnonzero(owners != NONE)
    texts, voices = scene.texts_in(owners, count), _voices(scene, owners, rows, count)
    owner, column, share = _top_terms(scene, owners, rows, texts)

    # A peak is forfeited as far as its snippets have gone to other events.
    settled = events.settled[changed]
    events.peak_voices[changed] = peak_voices = events.peak_voices[changed].clip(voices, voices + settled)
    events.peak_texts[changed] = peak_texts = events.peak_texts[changed].clip(texts, texts + settled)
    renewed = texts >= NEAR_PEAK * peak_texts
    events.keywords[changed[renewed]] = _keywords(scene, owners, count, owner, column)[renewed]

    scores = peak_voices * _distinction(scene, owner, count, column, share, peak_texts)
    # What was there from the start may be a habit, so it is judged anew as history grows. Later events keep their best.
    scores = np.maximum(scores, np.minimum(events.peak_score[changed], peak_voices))
    final = renewed & (events.history_at_birth[changed] > TRUSTED_HORIZONS)
    events.peak_score[changed[final]] = scores[final]
    journal.add("sightings", event=events.key[changed], keywords=events.keywords[changed], score=scores)


def report_boxes(journal: Journal, scene: Scene, labels: Ints, events: OpenEvents, boxes: Boxes) -> None:
    """A box belongs to the event that has most of its snippets."""
    columns = np.unique(np.concatenate([boxes.first, boxes.second]))
    places = _numbering(columns, scene.width)
    words = _commonest_words(scene, places[scene.columns])
    word_a, word_b = words[places[boxes.first]], words[places[boxes.second]]

    snippets = np.bincount(boxes.box[boxes.row >= scene.earlier], minlength=len(boxes))
    seen = snippets > 0
    journal.add("pair_counts", word_a=word_a[seen], word_b=word_b[seen], snippets=snippets[seen])

    owners = labels[boxes.row]
    shared, sizes = np.unique(pair_keys(boxes.box, owners)[owners != NONE], return_counts=True)
    box, event = halves(shared[best_of(halves(shared)[0], sizes)])
    journal.add("boxes", word_a=word_a[box], word_b=word_b[box], event=events.key[event])


def _numbering(chosen: Ints, count: int) -> Ints:
    """For each of `count` things, its place among the chosen ones, or `NONE`."""
    places = np.full(count, NONE)
    places[chosen] = np.arange(len(chosen))
    return places


def _voices(scene: Scene, owners: Ints, rows: Ints, count: int) -> Floats:
    """How many speak of each event. An account that keeps posting counts for the root of its texts."""
    speakers, speaker_of = number(pair_keys(owners[rows], scene.voices[rows]))
    texts = totals(speaker_of, len(speakers), scene.votes[rows])
    return totals(halves(speakers)[0], count, np.minimum(texts, np.sqrt(texts)))


def _distinction(scene: Scene, owner: Ints, count: int, column: Ints, share: Floats, peak_texts: Floats) -> Floats:
    """From 0 to 1: how unusual each event's keywords were at its peak, and how far its snippets agree on them."""
    history = scene.history
    full_horizon = scene.texts * max(history.snippets / history.horizons / scene.size, 1)
    # The first hours of a stream are too few to call anything routine.
    hindsight = min(2 * history.horizons, 1)
    novelty = 1 - hindsight * routine(scene, owner, count, column, share, share * peak_texts[owner] / full_horizon)
    leading = best_of(owner, share, LEADING_WORDS)
    focus = np.minimum(totals(owner[leading], count, share[leading]) / LEADING_WORDS / FULL_FOCUS, 1)
    distinction: Floats = novelty**2 * focus
    return distinction


def _top_terms(scene: Scene, owners: Ints, rows: Ints, texts: Floats) -> tuple[Ints, Ints, Floats]:
    """Events, the columns of their keywords, best first, and the share of their texts that hold each."""
    averaging = grouping(owners[rows], len(texts), rows, scene.votes[rows] / texts[owners[rows]], scene.size)
    shares = averaging @ scene.matrix
    common = shares.data >= MIN_KEYWORD_SHARE
    owner, column, share = rows_of(shares)[common], shares.indices[common], shares.data[common]
    top = best_of(owner, share * scene.rarity[column] * NUMBER_WEIGHT ** is_number(scene.terms[column]), KEYWORDS)
    return owner[top], column[top], share[top]


def _keywords(scene: Scene, owners: Ints, count: int, owner: Ints, column: Ints) -> Ints:
    """A row of words for each event: its chosen columns, as its own snippets mostly spell them."""
    ranks = ranks_in_runs(owner)
    chosen = np.full((count + 1, KEYWORDS), NONE, np.int32)
    chosen[owner, ranks] = column
    candidates = np.flatnonzero(
        (owners != NONE)[scene.rows] & (np.bincount(column, minlength=scene.width) > 0)[scene.columns]
    )
    speakers = owners[scene.rows[candidates]]
    matches, match_ranks = np.nonzero(chosen[speakers] == scene.columns[candidates, None])
    groups = np.full(len(scene.rows), NONE)
    groups[candidates[matches]] = speakers[matches] * KEYWORDS + match_ranks
    keywords = np.full((count, KEYWORDS), NONE)
    keywords[owner, ranks] = _commonest_words(scene, groups)
    return keywords


def _commonest_words(scene: Scene, groups: Ints) -> Ints:
    """For each group of the scene's words in order, the one that it holds most often. A group has one term."""
    words, groups = scene.snippets.words[groups != NONE], groups[groups != NONE]
    spellings = np.sort(pair_keys(groups, halves(words)[1]))
    starts = np.flatnonzero(starts_run(spellings))
    group, spelling = halves(spellings[starts])
    best = best_of(group, np.diff(starts, append=len(spellings)))
    terms = np.zeros(groups.max(initial=0) + 1, np.int64)
    terms[groups] = terms_in(words)
    return pair_keys(terms[group[best]], spelling[best])
