"""Words as numbers that depend on nothing but the word, so that they hold across batches, runs and machines.

A *term* is a 31-bit hash of a stem, odd if that is a number.
A *word* has its term in the high half, and a hash of its spelling in the low.
"""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
import pyarrow as pa

from event_detection.arrays import Bools, Ints, pair_keys, to_arrow, to_numpy, to_table
from event_detection.detectors.pairing import MIXER


def hashes(texts: Sequence[str]) -> Ints:
    return np.fromiter(map(crc32, map(str.encode, texts)), np.int64, len(texts))


def word_keys(stems: Sequence[str], spellings: Sequence[str]) -> Ints:
    numbers = np.fromiter((stem[:1].isdigit() for stem in stems), bool, len(stems))
    return pair_keys(hashes(stems) >> 2 << 1 | numbers, hashes(spellings))


def is_number(terms: Ints) -> Bools:
    return (terms & 1).astype(bool)


def terms_in(words: Ints) -> Ints:
    return words >> 32


def scrambled(keys: Ints) -> Ints:
    mixed = keys * MIXER
    return (mixed ^ mixed >> 29) * MIXER


class Spellings:
    """Turns words back into text, from tables of `word` and `spelling`."""

    def __init__(self, *tables: pa.Table) -> None:
        known = pa.concat_tables(tables, promote_options="permissive")
        self._words, rows = np.unique(to_numpy(known["word"]), return_index=True)
        self._spellings = known["spelling"].take(to_arrow(rows)).combine_chunks()

    def of(self, words: Ints) -> pa.Array:
        return self._spellings.take(to_arrow(self._words.searchsorted(words)))

    def table(self, words: Ints) -> pa.Table:
        distinct = np.unique(words)
        return to_table(word=distinct, spelling=self.of(distinct))
