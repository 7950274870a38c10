"""The pairs of words within texts, and which of them are frequent in a window."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from event_detection.arrays import Ints, halves, offsets_of, pair_keys, ranges, to_numpy, to_table
from event_detection.database import Database
from event_detection.numbering import number

# Pairs grow with the square of the words. A part of this size bounds memory, and stays in the processor's cache.
PAIRS_AT_ONCE = 1 << 19
# Odd, with bits like noise: a product's high bits depend on all the bits of the other factor.
MIXER = np.int64(0x2545F4914F6CDD1D)


def pairs_in_texts(rows: Ints, words: Ints) -> Iterator[tuple[Ints, Ints, Ints]]:
    """In parts: the rows of some words, how many words follow each in its text, and the keys of those pairs.

    `rows` is sorted, and words are small numbers. All pairs with one first word are in one part, and so are ordered.
    """
    later = offsets_of(np.bincount(rows))[1:][rows] - np.arange(1, len(rows) + 1)
    parts = (np.bincount(words, later).cumsum() // PAIRS_AT_ONCE).astype(np.int64)
    # Small integers sort in linear time.
    parts = parts.astype(np.min_scalar_type(parts.max(initial=0)))[words]
    for firsts in np.split(np.argsort(parts, kind="stable"), np.bincount(parts).cumsum()[:-1]):
        counts = later[firsts]
        keys = np.repeat(words[firsts].astype(np.int64) << 32, counts)
        keys |= words[ranges(firsts + 1, counts)]
        yield rows[firsts], counts, keys


def frequent_pairs(db: Database, windows: Ints, rows: Ints, words: Ints, fewest: Ints) -> pa.Table:
    """Each `pair` that `fewest[window]` texts of a `window` hold, with those `texts`, in the order of both.

    `windows` has a small number for each text. `rows` and `words` are the texts' sets, sorted by both.
    """
    # A slot is a word in a window.
    slot_keys, slots = number(pair_keys(windows[rows], words))
    slot_windows, slot_words = halves(slot_keys)
    # A pair is no more frequent than its words.
    kept = np.flatnonzero((np.bincount(slots) >= fewest[slot_windows])[slots])
    least = int(fewest.min()) if len(fewest) else 1
    counted = pa.concat_tables(
        db.table("pairs/pair_counts", pairs=to_table(slot_pair=_sieved(keys, least)), fewest=least)
        for _, _, keys in pairs_in_texts(rows[kept], slots[kept])
    )
    (first, second), texts = halves(to_numpy(counted["slot_pair"])), to_numpy(counted["texts"])
    enough = texts >= fewest[slot_windows[first]]
    first, second = first[enough], second[enough]
    return to_table(
        window=slot_windows[first], pair=pair_keys(slot_words[first], slot_words[second]), texts=texts[enough]
    )


def _sieved(keys: Ints, fewest: int) -> Ints:
    """A pair is no more frequent than its hash bucket (Park, Chen and Yu, 1995), which spares SQL most rare ones."""
    bits = (4 * len(keys) // fewest + 1).bit_length()
    buckets = keys * MIXER
    buckets >>= 64 - bits
    buckets += 1 << bits - 1
    return keys.compress((np.bincount(buckets) >= fewest)[buckets])
