"""Cuts snippets into segments: Wikipedia titles, hashtags and mentions."""

import re
from collections.abc import Collection, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import (
    Bools,
    Ints,
    halves,
    offsets_of,
    pair_keys,
    ranges,
    to_arrow,
    to_lists,
    to_numpy,
    to_scalar,
    to_strings,
    to_table,
)
from event_detection.database import Database
from event_detection.text.terms import INDIC, THAI_AND_NEIGHBOURS, UNSPACED, words_of
from event_detection.text.tokens import tokenise_pieces
from event_detection.wiki.lexicon import Lexicon
from event_detection.wiki.phrases import Keys, fillers, is_filler, keys_of, runs

WORDS_PER_SNIPPET = 100
NAME_CHARACTERS = 100
# A hashtag or a handle, but not the "#" of a link or of "&#39;", nor the "@" of a mail address.
MARKED = re.compile(rf"(?<![A-Za-z0-9&/])(#[\w{INDIC}{THAI_AND_NEIGHBOURS}]+|@\w+(?:[.@]\w+)*)")
# The letters that one pair, or one run of four, shares with the next.
OVERLAP = re.compile(rf"(?<=([{UNSPACED}])) \1(?=[{UNSPACED}](?: |$))|(?<=([{UNSPACED}]{{3}})) \2")
PUNCTUATION = ",.:!?'\"()‘’“”"
FIELDS = {"#": "tags", "@": "mentions"}


def marked_words(piece: str) -> Sequence[str]:
    """Like `words_of`, but a hashtag or a mention stays one token: "#VpDebate" gives "#vp debate"."""
    # Most pieces are a plain word and its punctuation, which this reads several times faster.
    if (word := piece.strip(PUNCTUATION)).isalpha() and word.isascii():
        return (word.lower(),)
    if ("#" not in piece and "@" not in piece) or "://" in piece:
        return tuple(words_of(piece))
    tokens: list[str] = []
    for n, part in enumerate(MARKED.split(piece)):
        tokens += [part[0] + split_name(part)] if n % 2 else words_of(part)
    return tokens


def split_name(name: str) -> str:
    """The words of a hashtag, a handle without its server, or a display name."""
    name = name[:NAME_CHARACTERS].lstrip("#@").partition("@")[0]
    return " ".join(word for part in name.split() for word in words_of(f"#{part}"))


def readable(segment: str) -> str:
    """Rejoins the overlapping pieces in which scripts without spaces are read."""
    return segment if segment.isascii() else OVERLAP.sub("", segment)


class Segmenter:
    def __init__(self, lexicon: Lexicon, hashtag_weight: int, stop_words: Collection[str]) -> None:
        self.lexicon = lexicon
        self.hashtag_weight = hashtag_weight
        self.stop_words = {" ".join(words_of(word)) for word in stop_words} | set(map(split_name, stop_words))

    def segment(self, db: Database, batch: pa.Table) -> tuple[pa.Table, pa.Table]:
        """The batch's segments (`segment`, `key`, `text`) by text, and their uses (`snippet`, `segment`, `weight`).

        `snippet` and `segment` are row numbers. A snippet uses a segment once, at the highest weight it has there.
        """
        rows, word_ids, vocabulary = _read(batch)
        marks = np.array([word[0] for word in vocabulary], "U1")
        hashtag, marked = marks == "#", np.isin(marks, list(FIELDS))
        vocabulary = [word.lstrip("#@") for word in vocabulary]
        word_keys = keys_of(vocabulary)[word_ids]

        # A hashtag or mention is a segment as it stands, and no title reaches across it.
        is_marked = marked[word_ids]
        stretches = rows + np.cumsum(is_marked)
        may_bound = ~(marked | fillers(vocabulary))[word_ids]
        lengths, keys = self._longest_titles(db, stretches, word_keys, may_bound)
        lengths[is_marked], keys[is_marked] = 1, word_keys[is_marked]
        starts = _left_to_right(rows, lengths)

        _, firsts, distinct_ids = np.unique(keys[starts], return_index=True, return_inverse=True)
        examples = starts[firsts]
        words = to_strings(vocabulary).take(to_arrow(word_ids[ranges(examples, lengths[examples])]))
        texts = pc.binary_join(to_lists(lengths[examples], words), to_scalar(" "))
        # Numbering by text lets the numbers break ties alike in every batch.
        kept = to_numpy(pc.sort_indices(texts))
        kept = kept[np.fromiter(map(self._says_something, texts.to_pylist()), bool, len(texts))[kept]]
        numbers = np.full(len(texts), -1, np.int32)
        numbers[kept] = np.arange(len(kept))
        segments = to_table(segment=numbers[kept], key=keys[examples[kept]], text=texts.take(to_arrow(kept)))
        return segments, self._uses(rows[starts], numbers[distinct_ids], hashtag[word_ids[starts]])

    def _uses(self, rows: Ints, segments: Ints, is_hashtag: Bools) -> pa.Table:
        packed = np.sort(pair_keys(rows, segments << 1 | is_hashtag)[segments >= 0])
        # Of a segment's repeats in a snippet, a hashtag sorts last.
        packed = packed[np.diff(packed >> 1, append=-1) != 0]
        return to_table(
            snippet=halves(packed)[0].astype(np.int32),
            segment=packed.astype(np.int32) >> 1,
            weight=np.where(packed & 1, self.hashtag_weight, 1).astype(np.int32),
        )

    def _longest_titles(self, db: Database, rows: Ints, word_keys: Keys, may_bound: Bools) -> tuple[Ints, Keys]:
        """For each word, the length (or 0) and the key of the longest title that starts there."""
        candidates = list(runs(rows, word_keys, may_bound))
        known = self.lexicon.are_titles(db, np.concatenate([keys for _, _, keys in candidates]))
        lengths, title_keys = np.zeros(len(rows), np.int32), np.zeros(len(rows), np.uint64)
        for length, starts, keys in candidates:
            found, known = known[: len(starts)], known[len(starts) :]
            lengths[starts[found]], title_keys[starts[found]] = length, keys[found]
        return lengths, title_keys

    def _says_something(self, text: str) -> bool:
        """Not too short, and more than numbers and stop words."""
        if len(text) < (3 if text.isascii() else 2) or text in self.stop_words:
            return False
        return any(not (word[0].isdigit() or is_filler(word) or word in self.stop_words) for word in text.split(" "))


def _read(batch: pa.Table) -> tuple[Ints, Ints, list[str]]:
    """The rows and ids of the snippets' words, in reading order, and their vocabulary, in which words may repeat."""
    pieces = pc.list_slice(pc.utf8_split_whitespace(batch["content"]), 0, WORDS_PER_SNIPPET)
    tokens = tokenise_pieces(pieces, marked_words).first(WORDS_PER_SNIPPET)
    rows, word_ids, vocabulary = tokens.text_rows, tokens.word_ids, tokens.vocabulary.to_pylist()
    marks = np.array([word[0] for word in vocabulary], "U1")
    for mark, field in FIELDS.items():
        if batch[field].null_count == len(batch):
            continue
        # An empty list for each null.
        names = pc.fill_null(batch[field], pc.list_slice(pieces, 0, 0).cast(batch[field].type))
        # A field most often repeats the text in another spelling, so it counts only where the text has none.
        listed = tokenise_pieces(names, lambda name: [split_name(name)]).first(WORDS_PER_SNIPPET)
        new = ~np.isin(listed.text_rows, tokens.text_rows[(marks == mark)[tokens.word_ids]])
        rows = np.append(rows, listed.text_rows[new])
        word_ids = np.append(word_ids, listed.word_ids[new] + len(vocabulary))
        vocabulary = vocabulary + [mark + name for name in listed.vocabulary.to_pylist()]
    order = np.argsort(rows, kind="stable")
    return rows[order], word_ids[order], vocabulary


def _left_to_right(rows: Ints, lengths: Ints) -> Ints:
    """The starts of the segments that a reader takes who always goes on after the longest. All rows step together."""
    counts = np.bincount(rows)
    offsets = offsets_of(counts[counts > 0])
    positions, ends = offsets[:-1], offsets[1:]
    visited = np.zeros(len(rows), bool)
    while len(positions):
        visited[positions] = True
        positions = positions + np.maximum(lengths[positions], 1)
        unfinished = positions < ends
        positions, ends = positions[unfinished], ends[unfinished]
    return np.flatnonzero(visited & (lengths > 0))
