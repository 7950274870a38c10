"""Texts as arrays of words, each with what the recogniser asks about it."""

import re
import tomllib
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property, partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import Bools, Ints, offsets_of, positions_in, starts_run, to_arrow, to_numpy, to_strings
from event_detection.places.gazetteer.keys import Hashes, Keys, keys_of
from event_detection.places.gazetteer.lexicon import ENGLISH, LANGUAGES, RAREST_OTHER, Lexicon
from event_detection.text.pieces import listed_pieces
from event_detection.text.tokens import apply_to_each, apply_unless_plain, tokenise_by_column

# What stands between two words, as bits. No bit at all means that they are glued, as in a hashtag.
SPACE, PERIOD, HYPHEN, APOSTROPHE, OTHER, COMMA, STOP, HASH, EDGE = (1 << bit for bit in range(9))
MARKS = {".": PERIOD, "-": HYPHEN, "_": HYPHEN, "'": APOSTROPHE, "’": APOSTROPHE, ",": COMMA, "#": HASH}
MARKS |= dict.fromkeys("!?:;|\n—–…。、", STOP)

# Chinese and Japanese have no spaces: each ideograph counts as a word, and so does a run of katakana.
KATAKANA = "\u30a1-\u30fa\u30fc"
UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
LETTER = rf"(?:[^\W_{UNSPACED}]|[\u0300-\u036f\u0900-\u0963])"
UNREAD = r"https?://\S*|www\.\S+|@\w+|&\w+;"
TOKEN = re.compile(rf"{UNREAD}|#{LETTER}+|{LETTER}+|[{KATAKANA}]+|.", re.DOTALL)
# Where a hashtag's words meet: #PrayForBali, #baliearthquake.
JOINT = re.compile(
    r"(?<=#)|(?<=[a-zà-ÿ])(?=[A-Z\d])|(?<=[A-Z\d])(?=[A-Z][a-z]{2})|(?<=#prayfor)"
    r"|(?<=\w{3})(?<!earth)(?<!wild)(?=(?:earthquake|quake|floods?|wildfires?|fires?|strong|shooting|attacks?)$)"
)
# English is the likelier language for a text that could be either: tenths of a Zipf unit.
ENGLISH_HEAD_START = 15


class Shape(IntEnum):
    LOWER = 0
    TITLE = 1
    UPPER = 2
    INITIAL = 3
    NUMBER = 4
    CASELESS = 5


@dataclass(frozen=True)
class Words:
    """Every array has one value for each word, in reading order."""

    text: Ints
    start: Ints
    end: Ints
    keys: Keys
    shape: Ints
    word_class: Ints
    gap_before: Ints
    gap_after: Ints
    in_english: Bools
    # In the text's language, and in a typical other one. A name is about as common in both; a word is not.
    frequency: Ints
    frequency_abroad: Ints

    def __len__(self) -> int:
        return len(self.text)

    @cached_property
    def capitalised(self) -> Bools:
        return (self.shape >= Shape.TITLE) & (self.shape <= Shape.INITIAL)

    def keys_within_text(self) -> Hashes:
        """Equal only for the same word in the same text."""
        return self.keys.hashes + self.text.astype(np.uint64) * np.uint64(0xD6E8FEB86659FD93)

    def repeat(self, marked: Bools, rows: Ints) -> Bools:
        """Whether each of these words is the same as a marked one in its text."""
        keys = self.keys_within_text()
        return positions_in(np.sort(keys[marked]), keys[rows]) >= 0

    def among(self, *classes: str) -> Bools:
        found: Bools = np.array([False, *(name in classes for name in word_classes())]).take(self.word_class)
        return found


def read_words(texts: pa.Array | pa.ChunkedArray, lexicon: Lexicon) -> Words:
    tokens = tokenise_by_column(listed_pieces(pc.split_pattern(texts, " ")), _with_spaces)
    vocabulary = tokens.vocabulary
    initials = pc.utf8_slice_codeunits(vocabulary, 0, 1)
    is_mark = ~_test(pc.utf8_is_alnum(initials)) | _test(pc.match_substring_regex(vocabulary, "[.:]"))
    marks = np.zeros(len(vocabulary), np.int16)
    marks[is_mark] = list(map(_mark, vocabulary.filter(to_arrow(is_mark)).to_pylist()))

    positions = np.flatnonzero(~is_mark[tokens.word_ids])
    ids, text = tokens.word_ids[positions], tokens.text_rows[positions]
    lengths = to_numpy(pc.utf8_length(vocabulary))
    offsets = offsets_of(lengths[tokens.word_ids])
    start = offsets[positions] - offsets[np.searchsorted(tokens.text_rows, np.arange(tokens.texts))][text]

    gap_after = np.bitwise_or.reduceat(marks[tokens.word_ids], positions)
    is_first = starts_run(text)
    gap_after[np.roll(is_first, -1)] = EDGE
    gap_before = np.roll(gap_after, 1)
    # The marks that touch a word on an edge still count.
    gap_before[is_first] |= marks[tokens.word_ids[positions[is_first] - 1]] & HASH
    gap_after |= marks[tokens.word_ids[positions + 1]] & PERIOD

    keys = keys_of(vocabulary)
    frequencies = lexicon.frequencies(keys.hashes)
    language = _languages(frequencies, ids, np.flatnonzero(is_first))[np.cumsum(is_first) - 1]
    latin = frequencies[:, : LANGUAGES.index("ru")]
    return Words(
        text=text,
        start=start,
        end=start + lengths[ids],
        keys=keys[ids],
        shape=_shapes(vocabulary, initials, lengths)[ids],
        word_class=_classes(keys.hashes)[ids],
        gap_before=gap_before,
        gap_after=gap_after,
        in_english=language == ENGLISH,
        frequency=frequencies[ids, language].astype(np.int16),
        # NumPy sorts short rows of 32 bits sooner than those of bytes.
        frequency_abroad=np.sort(latin.astype(np.int32), axis=1)[:, -6].astype(np.int16)[ids],
    )


@cache
def word_classes() -> dict[str, list[str]]:
    table = tomllib.loads(Path(__file__).with_name("word_classes.toml").read_text(encoding="utf-8"))
    return {name: words.split() for name, words in table.items()}


def _with_spaces(pieces: pa.Array) -> tuple[Ints, pa.Array]:
    """Words and marks that add up to each piece and its space, so that their lengths give offsets."""
    rows, tokens = apply_unless_plain(partial(apply_to_each, _cut), pieces, pc.ascii_is_alnum(pieces))
    rows = np.append(rows, np.arange(len(pieces)))
    order = np.argsort(rows, kind="stable")
    return rows[order], pa.concat_arrays([tokens, to_strings([" "])]).take(to_arrow(order.clip(max=len(tokens))))


def _cut(piece: str) -> list[str]:
    if piece.isascii() or max(piece) < "\u3040":
        if piece.isalnum():
            return [piece]
        if piece[-1:] in MARKS and piece[:-1].isalnum():
            return [piece[:-1], piece[-1]]
    tokens = TOKEN.findall(piece)
    if "#" not in piece:
        return tokens
    return [part for token in tokens for part in (JOINT.split(token) if token[0] == "#" else [token]) if part]


def _mark(token: str) -> int:
    return MARKS.get(token, SPACE if token.isspace() else OTHER)


def _test(column: pa.Array) -> Bools:
    return to_numpy(column.cast(pa.uint8())).astype(bool)


def _shapes(vocabulary: pa.Array, initials: pa.Array, lengths: Ints) -> Ints:
    upper = _test(pc.utf8_is_upper(vocabulary))
    tests = [
        (_test(pc.utf8_is_numeric(initials)), Shape.NUMBER),
        (upper & (lengths == 1), Shape.INITIAL),
        (upper, Shape.UPPER),
        (_test(pc.utf8_is_upper(initials)), Shape.TITLE),
        (_test(pc.utf8_is_lower(initials)), Shape.LOWER),
    ]
    return np.select([test for test, _ in tests], [shape for _, shape in tests], Shape.CASELESS).astype(np.int8)


def _classes(keys: Hashes) -> Ints:
    """Counted from 1, with 0 for a word in no class."""
    listed, classes = _class_table()
    return np.append(classes, 0)[positions_in(listed, keys)]


@cache
def _class_table() -> tuple[Hashes, Ints]:
    lists = word_classes().values()
    listed, firsts = np.unique(keys_of(to_strings([word for each in lists for word in each])).hashes, return_index=True)
    return listed, np.repeat(np.arange(1, len(lists) + 1), [len(each) for each in lists])[firsts]


def _languages(frequencies: Ints, ids: Ints, text_starts: Ints) -> Ints:
    """For each text, the language in which its words are commonest."""
    evidence = np.maximum(frequencies, RAREST_OTHER - 8)[ids]
    totals = np.add.reduceat(evidence, text_starts, dtype=np.int32)
    totals[:, ENGLISH] += ENGLISH_HEAD_START
    languages: Ints = totals.argmax(axis=1)
    return languages
