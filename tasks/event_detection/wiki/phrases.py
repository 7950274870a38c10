"""Phrases as 64-bit keys, so that millions are formed and looked up without building their text."""

from collections.abc import Iterator, Sequence
from functools import reduce
from hashlib import blake2b

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from event_detection.arrays import Bools, Ints, starts_run
from event_detection.text.terms import STOP_WORDS, words_of
from event_detection.text.tokens import tokenise

Keys = NDArray[np.uint64]

MAX_WORDS = 4
# A phrase's key is the polynomial of its words' keys in this odd number, modulo 2**64.
BASE = 0x9E3779B97F4A7C15
BLANK_DIGEST = blake2b(digest_size=8)


def key_of(phrase: str) -> int:
    """The key of folded words joined by spaces."""
    if " " in phrase:
        return reduce(lambda key, word: (key * BASE + key_of(word)) % 2**64, phrase.split(" "), 0)
    digest = BLANK_DIGEST.copy()
    digest.update(phrase.encode())
    return int.from_bytes(digest.digest())


def keys_of(phrases: Sequence[str]) -> Keys:
    return np.fromiter(map(key_of, phrases), np.uint64, len(phrases))


def is_filler(word: str) -> bool:
    """Whether a word may stand only inside a phrase, as "of" does in "bank of america"."""
    return word in STOP_WORDS or (len(word) == 1 and word.isascii() and word.isalpha())


def fillers(words: Sequence[str]) -> Bools:
    return np.fromiter(map(is_filler, words), bool, len(words))


def runs(rows: Ints, word_keys: Keys, may_bound: Bools) -> Iterator[tuple[int, Ints, Keys]]:
    """For each length in turn, the starts and keys of the phrases that keep to one row and have fit ends."""
    starts = np.flatnonzero(may_bound)
    keys = word_keys[starts]
    yield 1, starts, keys
    next_in_row = np.append(rows[1:] == rows[:-1], False)
    for length in range(2, MAX_WORDS + 1):
        goes_on = next_in_row[starts + length - 2]
        starts = starts[goes_on]
        lasts = starts + length - 1
        keys = keys[goes_on] * np.uint64(BASE) + word_keys[lasts]
        complete = may_bound[lasts]
        yield length, starts[complete], keys[complete]


def whole_phrases(texts: pa.Array, *, trim: bool) -> tuple[Ints, Keys]:
    """The rows and keys of the texts that are one phrase each. `trim` first takes fillers off their ends."""
    tokens = tokenise(texts, words_of)
    words = tokens.vocabulary.to_pylist()
    word_keys = keys_of(words)[tokens.word_ids]
    may_bound = ~fillers(words)[tokens.word_ids]
    positions = np.flatnonzero(may_bound) if trim else np.arange(len(may_bound))
    rows = tokens.text_rows[positions]
    firsts, lasts = positions[starts_run(rows)], positions[np.diff(rows, append=-1) != 0]
    lengths = np.zeros(len(word_keys), np.int64)
    lengths[firsts] = lasts - firsts + 1
    found_rows, found_keys = [], []
    for length, starts, keys in runs(tokens.text_rows, word_keys, may_bound):
        whole = lengths[starts] == length
        found_rows.append(tokens.text_rows[starts[whole]])
        found_keys.append(keys[whole])
    return np.concatenate(found_rows), np.concatenate(found_keys)
