"""The built-in recogniser: proposes spans, scores them, and keeps the best of those that overlap."""

import numpy as np
import pyarrow as pa

from event_detection.arrays import Bools, Floats, Ints, ranges
from event_detection.places.gazetteer.lookup import Form, Gazetteer, Kind
from event_detection.places.recognition.classifier import Classifier
from event_detection.places.recognition.features import encode_spans, priors
from event_detection.places.recognition.mentions import Mentions, Wording, certain_mentions
from event_detection.places.recognition.spans import Spans, propose_spans
from event_detection.places.recognition.words import EDGE, PERIOD, SPACE, Shape, Words, read_words

MIN_PROBABILITY = 0.6
# The training tweets leave many places unlabelled, so the classifier's logits run low by about this much.
CALIBRATION = 0.85
# The logit given to spans that a rule accepts.
BY_RULE = 2.0
# About one and a half million people. Such a place's name is common because the place is in the news.
FAMOUS_PRIOR = 6.15


def recognise(texts: pa.Array, gazetteer: Gazetteer, classifier: Classifier) -> Mentions:
    words = read_words(texts, gazetteer.lexicon)
    if not len(words):
        return certain_mentions([])
    spans = propose_spans(words, gazetteer)
    features, _ = encode_spans(spans, words, gazetteer, classifier.context_words)
    logits = _pool_repeats(classifier.logits(features) + CALIBRATION, spans, words)
    wording = wordings(spans, words, gazetteer)
    logits = np.where(_is_unmistakable(spans, words, gazetteer), np.maximum(logits, BY_RULE), logits)
    logits = np.where(wording == Wording.DEMONYM, _demonym_logits(spans, words), logits)
    logits = np.where(words.shape[spans.first] == Shape.CASELESS, _caseless_logits(spans, words, gazetteer), logits)
    probability = 1 / (1 + np.exp(-np.clip(logits, -30, 30)))

    kept = _without_overlaps(spans, probability, len(words))
    spans = spans[kept]
    return Mentions(
        text=words.text[spans.first],
        start=words.start[spans.first],
        end=span_ends(spans, words, gazetteer),
        probability=probability[kept].round(4),
        wording=wording[kept],
        locative=words.among("locative")[spans.first - 1] & (words.gap_before[spans.first] < EDGE),
    )


def wordings(spans: Spans, words: Words, gazetteer: Gazetteer) -> Ints:
    glued = (words.gap_before[spans.first] == 0) | (words.gap_after[spans.last] == 0)
    in_hashtag = glued & (words.shape[spans.first] != Shape.CASELESS)
    return np.select([_has_form(spans, gazetteer, Form.DEMONYM), in_hashtag], [Wording.DEMONYM, Wording.IN_HASHTAG])


def span_ends(spans: Spans, words: Words, gazetteer: Gazetteer) -> Ints:
    """An abbreviation keeps its period: U.S., W.Va., Ind."""
    shape, letters = words.shape[spans.last], words.keys.lengths[spans.last]
    dotted = (spans.last > spans.first) & ((words.gap_before[spans.last] & PERIOD) > 0) & (letters <= 2)
    shortened = _has_form(spans, gazetteer, Form.ABBREVIATION) & (shape == Shape.TITLE)
    street = words.among("street")[spans.last] & (letters <= 3) & (shape == Shape.TITLE)
    has_period = (words.gap_after[spans.last] & PERIOD) > 0
    return np.asarray(words.end[spans.last] + ((dotted | shortened | street) & has_period))


def _has_form(spans: Spans, gazetteer: Gazetteer, form: Form) -> Bools:
    matches: Bools = (spans.entry >= 0) & (gazetteer.entry_form[spans.entry] == form)
    return matches


def _pool_repeats(logits: Floats, spans: Spans, words: Words) -> Floats:
    """A name that a text repeats is mostly a place every time or never."""
    _, names = np.unique(
        words.keys_within_text()[spans.first] + spans.key + words.capitalised[spans.first], return_inverse=True
    )
    means = np.bincount(names, np.clip(logits, -4, 4)) / np.bincount(names)
    pooled: Floats = np.where(np.bincount(names)[names] > 1, 0.6 * logits + 0.4 * means[names], logits)
    return pooled


def _is_unmistakable(spans: Spans, words: Words, gazetteer: Gazetteer) -> Bools:
    """A well-known area's name of several words, capitalised: Bay Area, Middle East."""
    is_area = gazetteer.kind[gazetteer.entry_place[spans.entry]] == Kind.AREA
    titled = words.capitalised[spans.first] & words.capitalised[spans.last]
    return np.asarray(is_area & (priors(spans, gazetteer) >= 60) & titled & (spans.last > spans.first))


def _demonym_logits(spans: Spans, words: Words) -> Floats:
    """Capitalised, in English, and no surname."""
    after_name = np.roll(words.among("given_name"), 1)[spans.first] & (words.gap_before[spans.first] == SPACE)
    return np.where(words.capitalised[spans.first] & words.in_english[spans.first] & ~after_name, BY_RULE, -np.inf)


def _caseless_logits(spans: Spans, words: Words, gazetteer: Gazetteer) -> Floats:
    """In scripts without capitals there is little to go by, so only countries and other big places count."""
    place = gazetteer.entry_place[spans.entry]
    is_country = gazetteer.kind[place] == Kind.COUNTRY
    is_famous = (spans.entry >= 0) & (gazetteer.prior[place] >= FAMOUS_PRIOR) & ~is_country
    ordinary = (spans.first == spans.last) & (words.frequency[spans.first] >= 50) & ~is_country
    return np.where(is_famous | ((priors(spans, gazetteer) >= 55) & ~ordinary), BY_RULE, -np.inf)


def _without_overlaps(spans: Spans, probability: Floats, word_count: int) -> Ints:
    """Rows of the likely spans that beat all they overlap, in reading order. Length counts in a span's favour."""
    rows = np.flatnonzero(probability >= MIN_PROBABILITY)
    merit = probability[rows] + 0.3 * (spans.last - spans.first)[rows]
    rows = rows[np.lexsort((-spans.first[rows], merit))]
    lengths = (spans.last - spans.first + 1)[rows]
    covered, ranks = ranges(spans.first[rows], lengths), np.repeat(np.arange(len(rows)), lengths)
    best = np.zeros(word_count, np.int64)
    np.maximum.at(best, covered, ranks)
    rows = rows[np.bincount(ranks, best[covered] != ranks, len(rows)) == 0]
    return np.asarray(rows[np.argsort(spans.first[rows])])
