"""The one tokeniser. Arrow splits texts at white space, and Python sees each distinct piece once, never a snippet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import (
    Ints,
    in_one_piece,
    offsets_of,
    ranges,
    starts_run,
    to_arrow,
    to_lists,
    to_numpy,
    to_strings,
)

# Turns one piece of text, free of white space, into any number of words.
WordRule = Callable[[str], Sequence[str]]


@dataclass(frozen=True)
class Tokens:
    """Every word of every text, in reading order, repeats included."""

    texts: int
    text_rows: Ints
    word_ids: Ints
    # Sorted, so that the order of ids is the order of words whichever texts were read together.
    vocabulary: list[str]
    # The piece that each word came from, as it was written.
    piece_ids: Ints
    pieces: list[str]

    def first(self, limit: int) -> "Tokens":
        """At most `limit` words of each text, so that a pasted article costs no more than a long post."""
        lengths = np.bincount(self.text_rows, minlength=self.texts)
        if lengths.max(initial=0) <= limit:
            return self
        kept = ranges(offsets_of(lengths)[:-1], np.minimum(lengths, limit))
        return replace(
            self, text_rows=self.text_rows[kept], word_ids=self.word_ids[kept], piece_ids=self.piece_ids[kept]
        )

    def sets(self) -> tuple[Ints, Ints]:
        """Text rows and word ids without repeats, sorted by both."""
        keys = np.sort(self.text_rows.astype(np.int64) << 32 | self.word_ids)
        keys = keys[starts_run(keys)]
        return (keys >> 32).astype(np.int32), keys.astype(np.int32)


def tokenise(texts: pa.Array | pa.ChunkedArray, rule: WordRule) -> Tokens:
    return tokenise_pieces(pc.utf8_split_whitespace(texts), rule)


def trimmed_pieces(texts: pa.Array | pa.ChunkedArray, trim: Callable[[pa.Array], pa.Array]) -> pa.Array:
    """Texts cut at white space. Without the punctuation that a rule would drop anyway, far fewer pieces differ."""
    pieces = in_one_piece(pc.utf8_split_whitespace(texts))
    return to_lists(to_numpy(pc.list_value_length(pieces)), trim(pieces.flatten()))


def tokenise_pieces(piece_lists: pa.Array | pa.ChunkedArray, rule: WordRule) -> Tokens:
    """For texts that are already cut, each into a list of pieces."""
    encoded = pc.dictionary_encode(in_one_piece(pc.list_flatten(piece_lists)))
    pieces: list[str] = encoded.dictionary.to_pylist()
    piece_words = list(map(rule, pieces))
    words = pc.dictionary_encode(to_strings(list(chain.from_iterable(piece_words))))
    order = pc.sort_indices(words.dictionary)
    word_ids = np.argsort(to_numpy(order)).astype(np.int32)[to_numpy(words.indices)]
    word_counts = np.fromiter(map(len, piece_words), np.int32, len(pieces))

    piece_ids = to_numpy(encoded.indices)
    rows = np.repeat(np.arange(len(piece_lists), dtype=np.int32), to_numpy(pc.list_value_length(piece_lists)))
    occurrences = to_lists(word_counts, to_arrow(word_ids)).take(encoded.indices)
    sources = to_numpy(pc.list_parent_indices(occurrences))
    return Tokens(
        texts=len(piece_lists),
        text_rows=rows[sources],
        word_ids=to_numpy(occurrences.flatten()),
        vocabulary=words.dictionary.take(order).to_pylist(),
        piece_ids=piece_ids[sources],
        pieces=pieces,
    )
