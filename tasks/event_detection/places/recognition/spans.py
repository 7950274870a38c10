"""The runs of words that might name a place: those in the gazetteer, and capitalised ones that are not."""

import tomllib
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np

from event_detection.arrays import Bools, Ints, offsets_of, positions_in, ranges, to_strings
from event_detection.places.gazetteer.keys import Hashes, keys_of
from event_detection.places.gazetteer.lookup import Form, Gazetteer
from event_detection.places.recognition.words import (
    APOSTROPHE,
    COMMA,
    HASH,
    HYPHEN,
    PERIOD,
    SPACE,
    Shape,
    Words,
)

MAX_WORDS = 6
MAX_UNLISTED_WORDS = 4
GRAMMAR = ("locative", "directional", "of", "article", "conjunction", "function")
GENERICS = ("division", "street", "landform", "venue")


@dataclass(frozen=True)
class Spans:
    first: Ints
    last: Ints
    key: Hashes
    # The likeliest gazetteer entry, or -1, and how many entries share the name.
    entry: Ints
    entries: Ints
    # Matched only after a final `s` was dropped: Texans, Californias.
    plural: Bools

    def __getitem__(self, rows: Ints | Bools) -> "Spans":
        places = np.flatnonzero(rows) if rows.dtype == bool else rows
        return Spans(*(getattr(self, field.name).take(places) for field in fields(self)))

    def __len__(self) -> int:
        return len(self.first)


def propose_spans(words: Words, gazetteer: Gazetteer) -> Spans:
    spans = _look_up(words, gazetteer)
    spans = spans[(spans.entries > 0) | words.capitalised[spans.first]]
    listed = _is_listed(spans, words, gazetteer)
    spans = Spans(spans.first, spans.last, spans.key, np.where(listed, spans.entry, -1), spans.entries, spans.plural)
    namesakes = spans[positions_in(_namesakes(), spans.key) >= 0]
    in_namesake = _storm_names(words)
    in_namesake[ranges(namesakes.first, namesakes.last - namesakes.first + 1)] = True
    return spans[(listed | _looks_like_a_name(spans, words)) & ~in_namesake[spans.first] & ~in_namesake[spans.last]]


def count_within(marked: Bools, spans: Spans) -> Ints:
    """How many words of each span are marked."""
    totals = offsets_of(marked.astype(np.int8))
    return totals[spans.last + 1] - totals[spans.first]


def _storm_names(words: Words) -> Bools:
    """Every Florence in a text that speaks of Hurricane Florence."""
    after_storm = np.roll(words.among("storm"), 1) & np.isin(words.gap_before, [0, SPACE, SPACE | HASH])
    announced = after_storm & words.among("given_name", "namesake")
    return words.repeat(announced, np.arange(len(words)))


def _joins_next(words: Words) -> Bools:
    gap = words.gap_after
    abbreviated = ((gap & ~SPACE) == PERIOD) & (words.end - words.start <= 2)
    joined: Bools = np.isin(gap, [0, SPACE, HYPHEN, APOSTROPHE]) | abbreviated
    return joined


def _look_up(words: Words, gazetteer: Gazetteer) -> Spans:
    lower, caseless = words.shape == Shape.LOWER, words.shape == Shape.CASELESS
    filler = (lower & words.among(*GRAMMAR)) | (words.shape == Shape.NUMBER)
    may_end = ~filler | np.roll(words.among("street"), 1)
    joins = _joins_next(words)
    first = np.flatnonzero(~filler | (words.among("article") & ~words.in_english))
    last, keys = first, words.keys[first]
    found = []
    for length in range(1, MAX_WORDS + 1):
        rows = np.flatnonzero(may_end[last] & (~lower[last] | (length <= 3)))
        found.append((first[rows], last[rows], keys.hashes[rows], keys[rows].without_final_s()))
        rows = np.flatnonzero(joins[last] & (~lower[first] | (length < 3)) & ~(caseless[first] & (length > 5)))
        first, last = first[rows], last[rows] + 1
        keys = keys[rows].followed_by(words.keys[last])
    first, last, key, singular = map(np.concatenate, zip(*found, strict=True))
    entry, entries = gazetteer.entries(key)

    retried = np.flatnonzero(words.capitalised[last] & (words.shape[last] == Shape.TITLE))
    other, others = gazetteer.entries(singular[retried])
    prominent = (gazetteer.entry_prior[other] >= 6) & (gazetteer.entry_form[other] != Form.ABBREVIATION)
    obscure = (entries[retried] == 0) | (gazetteer.entry_prior[entry[retried]] < 4.5)
    better = (others > 0) & prominent & obscure
    plural = np.zeros(len(key), bool)
    plural[retried[better]] = True
    entry[plural], entries[plural] = other[better], others[better]
    return Spans(first, last, key, entry, entries, plural)


def _is_listed(spans: Spans, words: Words, gazetteer: Gazetteer) -> Bools:
    """Keys ignore case and spacing, so some matches are chance: `to go` is not Togo, nor `or` Oregon."""
    first, last = spans.first, spans.last
    form, prior = gazetteer.entry_form[spans.entry], gazetteer.entry_prior[spans.entry]
    length = last - first + 1
    shape, frequency = words.shape[first], words.frequency[first]

    initials = count_within(words.end - words.start <= 2, spans)
    spaced = count_within(words.gap_after != 0, spans) - (words.gap_after[last] != 0) + 1
    named = count_within(words.capitalised & ~words.among(*GRAMMAR), spans) == length
    spelled = ((words.gap_after[first] & PERIOD) > 0) & (initials >= length - 1)
    same_words = (spaced <= gazetteer.entry_words[spans.entry]) | spelled | (named & (prior > 5.5) & (initials == 0))

    marked = ((words.gap_after[last] & PERIOD) | (words.gap_before[first] & COMMA)) > 0
    abbreviates = np.isin(shape, [Shape.UPPER, Shape.INITIAL]) | (marked & (shape == Shape.TITLE)) | (frequency < 42)
    foreign = (shape != Shape.LOWER) & ((length > 1) | ~words.in_english[first] | ((frequency < 25) & (prior > 7)))
    # EU and U.N. are not the villages of Eu and Un, nor is the end of N.F.L. Florida.
    capitals = np.isin(shape, [Shape.UPPER, Shape.INITIAL]) & (count_within(words.shape == Shape.TITLE, spans) == 0)
    acronym = capitals & ((words.end[last] - words.start[first] <= 3) | spelled & (length > 1))
    cut_off = spelled & ((words.gap_before[first] == PERIOD) | (words.gap_after[last] == PERIOD)) & (length > 1)
    # A lower-case word is ordinary unless the place is known enough to account for its frequency.
    everyday = count_within(words.frequency >= 45, spans) == length
    stands_out = (shape != Shape.LOWER) | np.where(
        length > 1, words.in_english[first] | ~everyday, frequency < 10 * prior - 8
    )
    listed: Bools = (
        (spans.entries > 0)
        & (prior > 1.5)
        & (words.end[last] - words.start[first] > 1)
        & same_words
        & stands_out
        & (~acronym | (form == Form.ALIAS) | (form == Form.ABBREVIATION))
        & ~cut_off
        & ((form != Form.ABBREVIATION) | abbreviates | spelled & (length > 1))
        & ((form != Form.TRANSLATION) | foreign)
    )
    return listed


def _looks_like_a_name(spans: Spans, words: Words) -> Bools:
    """A capitalised run that is rare, or has a generic word on one end: Kelleyland, Dublin Road, Lake Chivero."""
    first, last = spans.first, spans.last
    length = last - first + 1
    nameable = words.capitalised & ~words.among(*GRAMMAR)
    generic = words.among(*GENERICS)
    all_but_last = count_within(nameable, spans) - nameable[last] == length - 1
    numbered = (length == 2) & words.among("street")[first] & (words.shape[last] == Shape.NUMBER)
    described = (length > 1) & (
        generic[last] | numbered | (words.among("prefix", "landform", "compass")[first] & nameable[last])
    )
    rare = nameable[last] & (length <= 2) & (count_within(words.frequency < 33, spans) > 0)
    whole = (words.gap_before[first] != 0) & (words.gap_after[last] != 0)
    alike: Bools = all_but_last & (described | rare) & whole & (length <= MAX_UNLISTED_WORDS) & words.in_english[first]
    return alike


@cache
def _namesakes() -> Hashes:
    table = tomllib.loads(Path(__file__).with_name("namesakes.toml").read_text(encoding="utf-8"))
    return np.sort(keys_of(to_strings(table["phrases"])).hashes)
