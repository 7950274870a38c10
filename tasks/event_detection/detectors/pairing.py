"""The pairs of words within texts: which are frequent in a window, and which texts hold them."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from event_detection.arrays import (
    Ints,
    halves,
    narrowed,
    offsets_of,
    order_by_group,
    owners_of,
    pair_keys,
    to_arrow,
    to_numpy,
    to_table,
)
from event_detection.database import Database
from event_detection.numbering import gather, number, places_in

# Pairs grow with the square of the words. A part of this size bounds memory, and stays in the processor's cache.
PAIRS_AT_ONCE = 1 << 16
PAIRS_A_QUERY = 1 << 19
# Odd, with bits like noise: a product's high bits depend on all the bits of the other factor.
MIXER = np.int64(0x2545F4914F6CDD1D)


def frequent_pairs(db: Database, windows: Ints, rows: Ints, words: Ints, fewest: Ints) -> pa.Table:
    """Each `pair` that `fewest[window]` texts of a `window` hold, with those `texts`, in the order of both.

    `windows` has a small number for each text. `rows` and `words` are the texts' sets, sorted by both.
    """
    # A slot is a word in a window.
    width = int(words.max(initial=0)) + 1
    slot_keys, slots = number(gather(windows.astype(np.int64) * width, rows) + words)
    slot_windows, slot_words = np.divmod(slot_keys, width)
    # A pair is no more frequent than its words.
    kept = np.flatnonzero((np.bincount(slots) >= fewest[slot_windows]).take(slots))
    least = int(fewest.min()) if len(fewest) else 1
    sieved = (_sieved(keys, least) for keys in _pairs_by_first_word(rows.take(kept), slots.take(kept)))
    counted = pa.concat_tables(
        db.table("pairs/pair_counts", pairs=to_table(slot_pair=keys), fewest=least) for keys in _gathered(sieved)
    )
    (first, second), texts = halves(to_numpy(counted["slot_pair"])), to_numpy(counted["texts"])
    enough = texts >= fewest[slot_windows[first]]
    first, second = first[enough], second[enough]
    return to_table(
        window=slot_windows[first], pair=pair_keys(slot_words[first], slot_words[second]), texts=texts[enough]
    )


def holders_of(pairs: Ints, rows: Ints, words: Ints) -> tuple[Ints, Ints]:
    """The row of each text that holds a pair, in order, and that pair's place. Sets are sorted by row and word."""
    is_paired = np.bincount(np.concatenate(halves(pairs)), minlength=words.max(initial=0) + 1) > 0
    kept = np.flatnonzero(is_paired.take(words))
    rows, words = rows.take(kept), words.take(kept)
    later = _later_in_text(rows)
    bits = (16 * len(pairs) + 1).bit_length()
    is_wanted = np.zeros(1 << bits, bool)
    is_wanted[_buckets(pairs, bits)] = True
    found_rows, found_keys = [], []
    totals = later.cumsum()
    cuts = totals.searchsorted(np.arange(PAIRS_AT_ONCE, totals.max(initial=0), PAIRS_AT_ONCE))
    for firsts in np.split(np.arange(len(words)), cuts):
        keys, origins = _pairs_from(firsts, later, words)
        likely = np.flatnonzero(is_wanted.take(_buckets(keys, bits)))
        found_rows.append(rows.take(origins.take(likely)))
        found_keys.append(keys.take(likely))
    places = places_in(to_arrow(np.concatenate(found_keys)), to_arrow(pairs))
    return np.concatenate(found_rows)[places >= 0], places[places >= 0]


def _pairs_by_first_word(rows: Ints, words: Ints) -> Iterator[Ints]:
    """In parts. Words are small numbers. All pairs with one first word are in one part, and parts are in order."""
    later = _later_in_text(rows)
    begun = np.zeros(words.max(initial=0) + 1, np.int32)
    np.add.at(begun, words, later)
    parts = narrowed(begun.cumsum() // PAIRS_AT_ONCE).take(words)
    for firsts in np.split(order_by_group(parts), np.unique(np.bincount(parts).cumsum()[:-1])):
        yield _pairs_from(firsts, later, words)[0]


def _later_in_text(rows: Ints) -> Ints:
    """How many words follow each in its text."""
    later: Ints = (np.bincount(rows).cumsum(dtype=np.int32) - 1).take(rows)
    later -= np.arange(len(rows), dtype=np.int32)
    return later


def _pairs_from(firsts: Ints, later: Ints, words: Ints) -> tuple[Ints, Ints]:
    """The key of each pair that begins at one of these places, and that place."""
    bounds = offsets_of(later.take(firsts))
    owners = owners_of(bounds)
    origins, seconds = firsts.take(owners), (firsts + 1 - bounds[:-1]).take(owners)
    seconds += np.arange(len(seconds))
    return pair_keys(words.take(origins), words.take(seconds)), origins


def _sieved(keys: Ints, fewest: int) -> Ints:
    """A pair is no more frequent than its hash bucket (Park, Chen and Yu, 1995), which spares SQL most rare ones."""
    buckets = _buckets(keys, bits=(4 * len(keys) // fewest + 1).bit_length())
    return keys.compress((np.bincount(buckets) >= fewest).take(buckets))


def _buckets(keys: Ints, bits: int) -> Ints:
    buckets = keys * MIXER
    buckets >>= 64 - bits
    buckets += 1 << bits - 1
    return buckets


def _gathered(parts: Iterator[Ints]) -> Iterator[Ints]:
    """Fewer and larger parts, since a query costs as much as thousands of rows."""
    waiting, size = [next(parts)], 0
    for part in parts:
        if (size := size + len(waiting[-1])) >= PAIRS_A_QUERY:
            yield np.concatenate(waiting)
            waiting, size = [], 0
        waiting.append(part)
    yield np.concatenate(waiting)
