"""The one tokeniser. Texts are cut at white space, and Python sees each distinct piece once, never a snippet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import (
    Ints,
    narrowed,
    offsets_of,
    ranges,
    starts_run,
    to_arrow,
    to_lists,
    to_numpy,
    to_strings,
)
from event_detection.numbering import gather, number_texts
from event_detection.text.pieces import Pieces, listed_pieces

# Turns one piece of text, free of white space, into any number of words.
WordRule = Callable[[str], Sequence[str]]
# The same for a column of pieces at once: the row of each word's piece, in order, and the words.
ColumnRule = Callable[[pa.Array], tuple[Ints, pa.Array]]

# Texts whose words are sorted together, as a power of two.
RUN_BITS = 12


@dataclass(frozen=True)
class Tokens:
    """Every word of every text, in reading order, repeats included."""

    texts: int
    text_rows: Ints
    word_ids: Ints
    # By default sorted, so that the order of ids is the order of words whichever texts were read together.
    vocabulary: pa.Array
    # The piece that each word came from, as it was written.
    piece_ids: Ints
    pieces: pa.Array

    def first(self, limit: int) -> "Tokens":
        """At most `limit` words of each text, so that a pasted article costs no more than a long post."""
        kept = np.ones(len(self.text_rows), bool)
        kept[limit:] = self.text_rows[limit:] != self.text_rows[:-limit]
        if kept.all():
            return self
        return replace(
            self, text_rows=self.text_rows[kept], word_ids=self.word_ids[kept], piece_ids=self.piece_ids[kept]
        )

    def lists(self) -> pa.Array:
        """A list of words for each text. They stay ids into the vocabulary."""
        words = pa.DictionaryArray.from_arrays(to_arrow(self.word_ids), self.vocabulary, safe=False)
        return to_lists(np.bincount(self.text_rows, minlength=self.texts), words)

    def sets(self) -> tuple[Ints, Ints]:
        return word_sets(self.text_rows, self.word_ids)


def word_sets(text_rows: Ints, word_ids: Ints) -> tuple[Ints, Ints]:
    """Both without repeats, and sorted by both. The rows are in order already."""
    # Short runs of 32-bit keys sort three times as fast. Within a run, the low bits of the rows tell them apart.
    word_bits = int(word_ids.max(initial=0)).bit_length()
    keys = text_rows.astype(np.uint32) << word_bits | word_ids.astype(np.uint32)
    run_rows = 1 << min(32 - word_bits, RUN_BITS)
    first_rows = np.arange(run_rows, text_rows.max(initial=0) + 1, run_rows, dtype=text_rows.dtype)
    for run in np.split(keys, text_rows.searchsorted(first_rows)):
        run.sort()
    # Repeats are rare, and Arrow's filter copies the stretches between them whole.
    is_new = to_arrow(starts_run(keys) | starts_run(text_rows))
    keys &= (1 << word_bits) - 1
    rows, words = (to_numpy(to_arrow(each).filter(is_new)) for each in (text_rows, keys.view(np.int32)))
    return rows, words


def tokenise(texts: pa.Array | pa.ChunkedArray, rule: WordRule) -> Tokens:
    return tokenise_pieces(pc.utf8_split_whitespace(texts), rule)


def tokenise_pieces(piece_lists: pa.Array | pa.ChunkedArray, rule: WordRule) -> Tokens:
    """For texts that are already cut, each into a list of pieces."""
    return tokenise_by_column(listed_pieces(piece_lists), partial(apply_to_each, rule))


def apply_to_each(rule: WordRule, pieces: pa.Array) -> tuple[Ints, pa.Array]:
    words = list(map(rule, pieces.to_pylist()))
    rows = np.repeat(np.arange(len(words)), np.fromiter(map(len, words), np.int32, len(words)))
    return rows, to_strings(list(chain.from_iterable(words)))


def apply_to_parts(rule: WordRule, pieces: pa.Array) -> tuple[Ints, pa.Array]:
    """As `apply_to_each`, for pieces that may still hold white space other than ASCII's."""
    parts = pc.utf8_split_whitespace(pieces)
    rows, words = apply_to_each(rule, parts.flatten())
    return to_numpy(pc.list_parent_indices(parts))[rows], words


def apply_unless_plain(rule: ColumnRule, pieces: pa.Array, is_plain: pa.Array) -> tuple[Ints, pa.Array]:
    """A plain piece is its own word, and spares Python a call."""
    plain, others = pc.indices_nonzero(is_plain), pc.indices_nonzero(pc.invert(is_plain))
    other_rows, words = rule(pieces.take(others))
    rows = np.concatenate([to_numpy(plain), to_numpy(others)[other_rows]])
    order = np.argsort(rows, kind="stable")
    words = pa.concat_arrays([pieces.take(plain).cast(words.type), words])
    return rows[order].astype(np.int64), words.take(to_arrow(order))


def tokenise_by_column(pieces: Pieces, rule: ColumnRule, *, in_order: bool = True) -> Tokens:
    """Without `in_order` the vocabulary is not sorted, which is quicker."""
    piece_ids, words = rule(pieces.spellings)
    vocabulary, word_ids = number_texts(words, in_order=in_order)
    results, text_lengths = _results_in_texts(pieces, np.bincount(piece_ids, minlength=len(pieces.spellings)))
    return Tokens(
        texts=len(text_lengths),
        text_rows=np.repeat(np.arange(len(text_lengths), dtype=np.int32), text_lengths),
        word_ids=gather(word_ids, results),
        vocabulary=vocabulary,
        piece_ids=gather(piece_ids.astype(np.int32), results),
        pieces=pieces.spellings,
    )


def cut_at_any_space(pieces: Pieces) -> Pieces:
    """Where they were cut at ASCII's alone. A spelling may then be listed twice."""
    parts = pc.utf8_split_whitespace(pieces.spellings)
    ids, counts = _results_in_texts(pieces, to_numpy(pc.list_value_length(parts)))
    return Pieces(parts.flatten(), to_arrow(ids), offsets_of(counts))


def _results_in_texts(pieces: Pieces, sizes: Ints) -> tuple[Ints, Ints]:
    """Each word's place among a rule's results, of which each spelling has `sizes`; and each text's number of words."""
    ids, firsts = to_numpy(pieces.ids), offsets_of(sizes).astype(np.int32)
    counts = gather(narrowed(sizes), ids)
    starts = np.zeros(len(counts) + 1, np.int32)
    np.cumsum(counts, out=starts[1:])
    results, is_first = np.empty(starts[-1], np.int32), np.ones(starts[-1], bool)
    # Few pieces hold several words, so only those pay for ranges.
    several = np.flatnonzero(counts > 1)
    more = counts[several] - 1
    later = ranges(starts[several] + 1, more)
    results[later], is_first[later] = ranges(firsts[ids[several]] + 1, more), False
    results[is_first] = gather(firsts, gather(ids, np.flatnonzero(counts > 0)))
    return results, np.diff(starts[pieces.bounds])
