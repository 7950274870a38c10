"""The pairs that may have a box in a batch."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from event_detection.arrays import Ints, halves, in_one_piece, pair_keys, to_arrow
from event_detection.numbering import number, number_texts

WORDS = ("word_a", "word_b")


@dataclass(frozen=True)
class Pairs:
    """A slot for each, in the order of their words, which no batch changes."""

    # Sorted.
    spellings: pa.Array
    # A row each for the places of the first and the second words among them.
    ranks: Ints

    def __len__(self) -> int:
        return len(self.ranks[0])

    def words(self, slots: Ints) -> dict[str, pa.Array]:
        """The columns `word_a` and `word_b`."""
        return {name: self.spellings.take(to_arrow(row[slots])) for name, row in zip(WORDS, self.ranks, strict=True)}


def distinct_pairs(*tables: pa.Table) -> tuple[Pairs, Ints]:
    """The pairs of these tables, whichever word they name first, and the slot of each of their rows."""
    spellings, ranks = number_texts(pa.concat_arrays([in_one_piece(each[name]) for name in WORDS for each in tables]))
    one, other = ranks.reshape(2, -1)
    keys, slots = number(pair_keys(np.minimum(one, other), np.maximum(one, other)))
    return Pairs(spellings, np.stack(halves(keys))), slots
