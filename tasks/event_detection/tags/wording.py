"""What rules can see of a text: its terms, its phrases of two adjacent words, and the tags that it names."""

import re
from collections.abc import Container, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from event_detection.arrays import (
    Bools,
    Ints,
    halves,
    pair_keys,
    to_arrow,
    to_lists,
    to_numpy,
    to_scalar,
    to_strings,
    to_table,
)
from event_detection.numbering import places_in
from event_detection.tags.bags import Bags, side_by_side
from event_detection.tags.labels import without_hashtags
from event_detection.text.terms import stem_english, term_of, words_of
from event_detection.text.tokens import tokenise

MAX_WORDS = 500
TEXTS_AT_ONCE = 200_000
PREFIX_LETTERS = 4
# C++ and F#, which are tags wherever programmers write.
SIGNED_LETTER = re.compile(r"\b[a-z](?:\+\+|#(?!\w))")


def tag_words(piece: str) -> Sequence[str]:
    if ("++" in piece or "#" in piece[1:]) and (signed := SIGNED_LETTER.findall(piece.lower())):
        return [*signed, *words_of(SIGNED_LETTER.sub(" ", piece.lower()))]
    return words_of(piece)


def stem_of(word: str, term: str) -> str:
    """As the word's `term`, but not cut short: "internet" and "international" lead to different tags.

    A function word has no term. Capitals keep "can" apart from the stem of "canned".
    """
    if not term:
        return word.upper()
    return stem_english(word) if word.isascii() and word.isalpha() else term


class Wording:
    def __init__(self, texts: pa.Array | pa.ChunkedArray, hidden_hashtags: Container[str] = ()) -> None:
        self.texts = len(texts)
        rows, word_ids = [], []
        ids: dict[str, int] = {}
        for start in range(0, max(len(texts), 1), TEXTS_AT_ONCE):
            some = texts.slice(start, TEXTS_AT_ONCE)
            tokens = tokenise(some, lambda piece: tag_words(without_hashtags(piece, hidden_hashtags))).first(MAX_WORDS)
            rows.append(tokens.text_rows + start)
            known = [ids.setdefault(word, len(ids)) for word in tokens.vocabulary.to_pylist()]
            word_ids.append(np.array(known, np.int32)[tokens.word_ids])
        self.rows, self.word_ids, self.vocabulary = np.concatenate(rows), np.concatenate(word_ids), list(ids)
        terms = list(map(term_of, self.vocabulary))
        self.stems = list(map(stem_of, self.vocabulary, terms))
        self.is_term = np.array(list(map(bool, terms)), bool)

    @cached_property
    def terms(self) -> Bags:
        return self._bags(self.stems, self.is_term)

    def function_words(self) -> Bags:
        """Some tell after all, such as "where", "US" or "R"."""
        return self._bags(self.stems, ~self.is_term)

    def words(self) -> Bags:
        return self._bags(self.vocabulary)

    def prefixes(self) -> Bags:
        return self._bags([word[:PREFIX_LETTERS] for word in self.vocabulary])

    def phrases(self, min_count: int = 1) -> Bags:
        """Most phrases occur once, so `min_count` saves much memory."""
        stems = pc.dictionary_encode(to_strings(self.stems))
        pairs = self._pairs(to_numpy(stems.indices)[self.word_ids])
        distinct, counts = np.unique(pairs, return_counts=True)
        distinct = distinct[counts >= min_count]
        places = places_in(to_arrow(pairs), to_arrow(distinct))
        rows = self.rows[1:][self.rows[:-1] == self.rows[1:]]
        return Bags.of(rows[places >= 0], places[places >= 0], self.texts, joined(distinct, stems.dictionary))

    def naming(self, names: "Wording") -> "csr_array[np.int32]":
        """1 where a text holds all words of a name, in any order and inflection."""
        return self.terms.holding(names.terms).maximum(self.words().holding(names.words()))

    def readable(self, term_lists: pa.Array) -> pa.Array:
        """Lists of terms and phrases, with each spelled as it is most often written."""
        pairs, pair_uses = np.unique(self._pairs(self.word_ids), return_counts=True)
        stems, words = to_strings(self.stems), to_strings(self.vocabulary)
        wanted = pc.unique(term_lists.flatten()).cast(stems.type)
        forms = pa.concat_arrays([stems, joined(pairs, stems)])
        kept = places_in(forms, wanted) >= 0
        spellings = to_table(
            form=forms.filter(to_arrow(kept)),
            written=pa.concat_arrays(
                [words.filter(to_arrow(kept[: len(words)])), joined(pairs[kept[len(words) :]], words)]
            ),
            uses=np.concatenate([np.bincount(self.word_ids, minlength=len(words)), pair_uses])[kept],
        ).sort_by([("uses", "descending"), ("written", "ascending")])
        commonest = places_in(term_lists.flatten(), spellings["form"].combine_chunks())
        written = spellings["written"].combine_chunks().take(to_arrow(commonest))
        return to_lists(to_numpy(pc.list_value_length(term_lists)), written)

    def items(self) -> Bags:
        """All that the left side of a rule can hold."""
        return side_by_side([self._bags(self.stems), self.phrases()])

    def _bags(self, forms: list[str], wanted: Bools | None = None) -> Bags:
        """Each text's wanted words in these forms. Both run parallel to the vocabulary."""
        kept = slice(None) if wanted is None else wanted[self.word_ids]
        encoded = pc.dictionary_encode(to_strings(forms))
        return Bags.of(self.rows[kept], to_numpy(encoded.indices)[self.word_ids[kept]], self.texts, encoded.dictionary)

    def _pairs(self, ids: Ints) -> Ints:
        """The ids of every two adjacent words of a text, packed into one number."""
        adjacent = self.rows[:-1] == self.rows[1:]
        return pair_keys(ids[:-1][adjacent], ids[1:][adjacent])


def joined(pairs: Ints, strings: pa.Array) -> pa.Array:
    words = [strings.take(to_arrow(half)) for half in halves(pairs)]
    return pc.binary_join_element_wise(*words, to_scalar(" "))
