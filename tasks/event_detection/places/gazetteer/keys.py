"""Names as numbers. Case, accents, spaces and punctuation do not count, so `#SaoPaulo` has the key of `São Paulo`.

A key is a polynomial hash, which lets the key of a phrase be worked out from the keys of its words.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from event_detection.arrays import Ints, offsets_of, ranges, text_bytes, to_numpy

Hashes = NDArray[np.uint64]

POWERS = np.cumprod(np.full(1024, 0x9E3779B97F4A7C15, np.uint64))
POWERS = np.concatenate([np.ones(1, np.uint64), POWERS[:-1]])
# Letters that Unicode does not split into a base and an accent.
PLAIN_LETTERS = {"ł": "l", "ø": "o", "đ": "d", "ı": "i", "ß": "ss", "æ": "ae", "ς": "σ"}
# Punctuation, accents and symbols. Unicode's classes would take longer to compile than a small run takes.
UNSPOKEN = "[\\x00-/:-@\\[-`{-\xbf\u02b9-\u036f\u2000-\u2bff\u3000-\u3003\u30fb\ufe00-\ufe0f\U0001f000-\U0001faff]"


@dataclass(frozen=True)
class Keys:
    hashes: Hashes
    # In bytes, after folding.
    lengths: Ints

    def __getitem__(self, rows: Ints) -> "Keys":
        return Keys(self.hashes[rows], self.lengths[rows])

    def followed_by(self, others: "Keys") -> "Keys":
        return Keys(self.hashes + others.hashes * _power(self.lengths), self.lengths + others.lengths)

    def without_final_s(self) -> Hashes:
        """For keys that end in `s`; the others turn into noise that matches nothing."""
        return self.hashes - np.uint64(ord("s")) * _power(self.lengths - 1)


def keys_of(names: pa.Array) -> Keys:
    folded = _fold(names.cast(pa.large_string()))
    lengths = to_numpy(pc.binary_length(folded))
    letters = text_bytes(folded)
    sums = np.zeros(len(letters) + 1, np.uint64)
    np.cumsum(letters * _power(ranges(np.zeros_like(lengths), lengths)), out=sums[1:])
    return Keys(np.diff(sums[offsets_of(lengths)]), lengths)


def _fold(names: pa.Array) -> pa.Array:
    # Most names are plain already, and are spared the slow steps.
    unusual = pc.invert(pc.ascii_is_alnum(names))
    folded = pc.utf8_lower(pc.utf8_normalize(names.filter(unusual), "NFKD"))
    folded = pc.replace_substring_regex(folded, UNSPOKEN, "")
    for letter, plain in PLAIN_LETTERS.items():
        folded = pc.replace_substring(folded, letter, plain)
    return pc.replace_with_mask(pc.ascii_lower(names), unusual, folded)


def _power(exponents: Ints) -> Hashes:
    return np.asarray(POWERS[exponents & (len(POWERS) - 1)], np.uint64)
