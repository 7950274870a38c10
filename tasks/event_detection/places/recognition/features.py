"""What the classifier knows of a span. Never the span's own words, so that it cannot learn its training places."""

import numpy as np

from event_detection.arrays import Bools, Ints, positions_in, ranges
from event_detection.places.gazetteer.keys import Hashes
from event_detection.places.gazetteer.lookup import Form, Gazetteer, Kind
from event_detection.places.recognition.spans import GENERICS, GRAMMAR, Spans, count_within
from event_detection.places.recognition.words import EDGE, PERIOD, SPACE, STOP, Shape, Words, word_classes

# A value for each span, and how many values there can be.
Feature = tuple[Ints | Bools, int]


def encode_spans(spans: Spans, words: Words, gazetteer: Gazetteer, context_words: Hashes) -> tuple[Ints, int]:
    """A row of feature numbers for each feature, with a column for each span; and how many numbers there are."""
    features = [
        *_of_name(spans, words, gazetteer),
        *_of_neighbours(spans, words, context_words),
        *_of_other_spans(spans, words, gazetteer),
        *_of_text(spans, words),
    ]
    numbers, total = np.empty((len(features), len(spans)), np.int32), 0
    for row, (values, size) in zip(numbers, features, strict=True):
        row[:] = np.clip(values, 0, size - 1)
        row += total
        total += size
    return numbers, total


def priors(spans: Spans, gazetteer: Gazetteer) -> Ints:
    """In tenths, like frequencies; 0 for a name that is not listed."""
    return np.where(spans.entry >= 0, gazetteer.entry_prior[spans.entry] * 10, 0).astype(np.int32)


def _of_name(spans: Spans, words: Words, gazetteer: Gazetteer) -> list[Feature]:
    first, last, listed = spans.first, spans.last, spans.entry >= 0
    classes = len(word_classes()) + 1
    prior = priors(spans, gazetteer)
    rarest = np.where(words.frequency[first] <= words.frequency[last], first, last)
    frequency, single = words.frequency[rarest], first == last
    return [
        (last - first, 4),
        ((words.end[last] - words.start[first]) // 2, 7),
        (words.shape[first] * 2 + listed, 2 * len(Shape)),
        (words.shape[last], len(Shape)),
        (words.word_class[first] * 2 + single, 2 * classes),
        (np.where(single, 0, words.word_class[last]), classes),
        (np.where(listed, 1 + gazetteer.kind[gazetteer.entry_place[spans.entry]], 0), len(Kind) + 1),
        (np.where(listed, 1 + gazetteer.entry_form[spans.entry], 0), len(Form) + 1),
        (prior // 5, 17),
        (np.frexp(spans.entries * listed)[1], 6),
        (spans.plural & listed, 2),
        (frequency // 5 * 2 + single, 26),
        (np.where(single, _nativeness(words)[first], 6), 7),
        (np.where(single & listed, np.maximum((np.maximum(frequency, 20) - prior + 44) // 4, 1), 0), 18),
    ]


def _of_neighbours(spans: Spans, words: Words, context_words: Hashes) -> list[Feature]:
    classes = len(word_classes()) + 1
    nativeness = _nativeness(words)
    features: list[Feature] = []
    for edge, step, gaps in ((spans.first, -1, words.gap_before), (spans.last, 1, words.gap_after)):
        # Within a hashtag, words are read as if they stood apart.
        gap = np.where(gaps[edge] == 0, SPACE, gaps[edge])
        near, far = (edge + step) % len(words), (edge + 2 * step) % len(words)
        has_near = (gap & EDGE) == 0
        has_far = has_near & ((gaps[near] & EDGE) == 0)
        in_english = has_near & words.in_english[edge]
        features += [
            (np.frexp(gap >> 1)[1] * 2 + (gap & SPACE), 18),
            ((1 + positions_in(context_words, words.keys.hashes[near])) * in_english, len(context_words) + 1),
            (((words.word_class[near] + 1) * 2 + (gap == SPACE)) * has_near, 2 * classes + 2),
            ((1 + words.shape[near] * 2 + (gap == SPACE)) * has_near, 2 * len(Shape) + 1),
            ((1 + nativeness[near]) * (gap == SPACE) * words.capitalised[near], 7),
            ((words.word_class[far] + 1) * has_far, classes + 1),
            ((words.shape[far] + 1) * has_far, len(Shape) + 1),
        ]
    return features


def _of_other_spans(spans: Spans, words: Words, gazetteer: Gazetteer) -> list[Feature]:
    """Whether listed names hold this span, lie in it, or stand beside it, as in `Paris, Texas`."""
    prior = priors(spans, gazetteer) * (words.shape[spans.first] != Shape.LOWER)
    length = spans.last - spans.first + 1
    starting, ending, longest = np.zeros((3, len(words) + 1), np.int64)
    np.maximum.at(starting, spans.first, prior)
    np.maximum.at(ending, spans.last, prior)
    np.maximum.at(longest, ranges(spans.first, length), np.repeat(length * (spans.entry >= 0), length))
    return [
        (np.maximum(longest[spans.first], longest[spans.last]) > length, 2),
        (np.maximum(starting[spans.first], ending[spans.last]) // 15 * (spans.entry < 0), 5),
        (ending[spans.first - 1] // 15 * (words.gap_before[spans.first] < EDGE), 5),
        (starting[spans.last + 1] // 15 * (words.gap_after[spans.last] < EDGE), 5),
    ]


def _of_text(spans: Spans, words: Words) -> list[Feature]:
    """How the text uses capitals, and how it uses this word elsewhere."""
    telling = ~words.among(*GRAMMAR) & (words.shape <= Shape.UPPER) & ((words.gap_before & (EDGE | STOP | PERIOD)) == 0)
    capitals = np.bincount(words.text, telling & words.capitalised) / np.maximum(np.bincount(words.text, telling), 1)
    after_name = np.roll(words.among("given_name", "title") | (words.shape == Shape.INITIAL), 1)
    surname = after_name & words.capitalised & ((words.gap_before & ~PERIOD) == SPACE) & ~words.among(*GENERICS)

    def elsewhere(marked: Bools) -> Bools:
        return np.asarray((spans.first == spans.last) & words.repeat(marked, spans.first) & ~marked[spans.first])

    return [
        (words.in_english[spans.first], 2),
        (np.searchsorted([0.01, 0.4, 0.7, 0.9], capitals)[words.text[spans.first]], 5),
        (elsewhere(words.shape == Shape.LOWER), 2),
        (elsewhere(surname), 2),
        (count_within(words.among("given_name", "title", "calendar", "brand"), spans) > 0, 2),
    ]


def _nativeness(words: Words) -> Ints:
    """0 for a rare word, 1 for a common one unknown abroad, and then by how much commoner it is at home than abroad."""
    graded = 2 + np.searchsorted([5, 9, 13], words.frequency - words.frequency_abroad)
    return np.where(words.frequency < 36, 0, np.where(words.frequency_abroad == 0, 1, graded))
