"""The stateless half of the detector: snippets become words, and SQL counts their pairs."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import (
    Bools,
    Ints,
    Tables,
    offsets_of,
    starts_run,
    to_numpy,
    to_table,
)
from event_detection.database import Database
from event_detection.detectors.pairing import frequent_pairs
from event_detection.detectors.stories.horizon import Scale, Snippets
from event_detection.detectors.stories.keys import hashes, is_number, scrambled, terms_in, word_keys
from event_detection.detectors.stories.sparse import NONE, columns_of
from event_detection.text.reading import terms_of, written_tokens
from event_detection.text.terms import fold

# A snippet says what it is about first. Its first 64 words count, so a place among them takes six bits.
PLACE_BITS = 6
PAIRED_WORDS = 16
# Texts that agree in this many words, numbers aside, are copies: a retweet may be cut short or given a counter.
COPY_WORDS = 10
RETWEET = r"^RT @(?P<source>\w+)"
# Campaigns and bots open every post with the same hashtag, from however many accounts.
BANNER = r"^(?:RT @\w+: )?(?P<source>#[\pL\pM\pN_]+)"


def count_batch(db: Database, batch: pa.Table, scale: Scale, stop_words: frozenset[str]) -> Tables:
    """The tables `snippets` (a row for each of the batch), their `words`, `spellings`, and each window's `pairs`."""
    rows, words, places, spellings = _read_words(batch["content"], stop_words)
    terms = terms_in(words)

    telling = (places < COPY_WORDS) & ~is_number(terms)
    texts = np.zeros(len(batch), np.int64)
    np.add.at(texts, rows[telling], scrambled(terms[telling]))

    windows = to_numpy(batch["window_no"])
    paired = (places < PAIRED_WORDS) & _firsts_in_window(windows, texts)[rows]
    return {
        "snippets": to_table(text=texts, voice=_voices(batch, texts), length=np.bincount(rows, minlength=len(batch))),
        "words": to_table(words=words),
        "spellings": spellings,
        "pairs": _count_pairs(db, scale, windows, rows[paired], terms[paired]),
    }


def counted_windows(batch: pa.Table, counts: Tables) -> Iterator[tuple[Snippets, Ints, Ints]]:
    """For each window that has snippets: those, its pairs in order, and how many texts hold each."""
    given = columns_of(batch.select(["window_no", "snippet_id", "time"]))
    counted = columns_of(counts["snippets"]) | columns_of(counts["words"])
    snippets = Snippets(**given, **counted, event=np.full(len(batch), NONE))
    pairs = columns_of(counts["pairs"])
    for arrivals in snippets.cut(*np.flatnonzero(starts_run(snippets.window_no)))[1:]:
        own = slice(*pairs["window_no"].searchsorted(arrivals.window_no[0] + np.arange(2)))
        yield arrivals, pairs["pair"][own], pairs["texts"][own]


def _read_words(texts: pa.ChunkedArray, stop_words: frozenset[str]) -> tuple[Ints, Ints, Ints, pa.Table]:
    """The row, key and place of each word that carries meaning, and the spelling of each key."""
    tokens = written_tokens(texts)
    written = tokens.vocabulary.to_pylist()
    stems = terms_of(tokens.vocabulary).to_pylist()
    if stop_words:
        stems = ["" if fold(word) in stop_words else stem for word, stem in zip(written, stems, strict=True)]
    keys = word_keys(stems, written)
    meaningful = np.fromiter(map(bool, stems), bool, len(stems))[tokens.word_ids]
    rows, word_ids, places = _first_of_each_term(tokens.text_rows[meaningful], tokens.word_ids[meaningful], keys)
    spellings = to_table(word=keys, spelling=tokens.vocabulary)
    return rows.astype(np.int32), keys[word_ids], places.astype(np.int8), spellings


def _first_of_each_term(rows: Ints, word_ids: Ints, keys: Ints) -> tuple[Ints, Ints, Ints]:
    """Rows, word ids and places in the text, sorted by row and term."""
    starts = offsets_of(np.bincount(rows))
    places = np.arange(len(rows)) - starts[rows]
    packed = (rows.astype(np.int64) << 31 | terms_in(keys)[word_ids]) << PLACE_BITS | places
    packed = np.sort(packed[places < 1 << PLACE_BITS], kind="stable")
    packed = packed[starts_run(packed >> PLACE_BITS)]
    rows, places = packed >> 31 + PLACE_BITS, packed & (1 << PLACE_BITS) - 1
    return rows, word_ids[starts[rows] + places], places


def _firsts_in_window(windows: Ints, texts: Ints) -> Bools:
    firsts = np.zeros(len(texts), bool)
    firsts[np.unique(texts + scrambled(windows), return_index=True)[1]] = True
    return firsts


def _voices(batch: pa.Table, texts: Ints) -> Ints:
    """Whose words each snippet carries: its banner's, the retweeted account's or the author's, or else its own."""
    sources = [pc.struct_field(pc.extract_regex(batch["content"], each), "source") for each in (BANNER, RETWEET)]
    names = pc.coalesce(*(each.cast(pa.large_string()) for each in (*sources, batch["author"])))
    encoded = pc.dictionary_encode(names.combine_chunks(), null_encoding="encode")
    distinct = [name or "" for name in encoded.dictionary.to_pylist()]
    voices = hashes(distinct)[to_numpy(encoded.indices)]
    return np.where(voices == hashes([""]), texts, voices)


def _count_pairs(db: Database, scale: Scale, windows: Ints, rows: Ints, terms: Ints) -> pa.Table:
    """`pair` and `texts`, in the order of windows, and the `window_no`."""
    window_nos, window_of_row, sizes = np.unique(windows, return_inverse=True, return_counts=True)
    counted = frequent_pairs(db, window_of_row, rows, terms, scale.fewest_in_window(sizes))
    return to_table(window_no=window_nos[to_numpy(counted["window"])], pair=counted["pair"], texts=counted["texts"])
