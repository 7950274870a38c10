"""What rules can see of a text: its terms, its phrases of two adjacent words, and the tags that it names."""

import re
from collections.abc import Callable, Container, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from event_detection.arrays import Ints, to_arrow, to_numpy, to_strings
from event_detection.tags.bags import Bags
from event_detection.tags.labels import without_hashtags
from event_detection.text.terms import stem_english, term_of, words_of
from event_detection.text.tokens import tokenise

MAX_WORDS = 500
PREFIX_LETTERS = 4
# C++ and F#, which are tags wherever programmers write.
SIGNED_LETTER = re.compile(r"\b[a-z](?:\+\+|#(?!\w))")


def tag_words(piece: str) -> Sequence[str]:
    if ("++" in piece or "#" in piece[1:]) and (signed := SIGNED_LETTER.findall(piece.lower())):
        return [*signed, *words_of(SIGNED_LETTER.sub(" ", piece.lower()))]
    return words_of(piece)


def stem_of(word: str) -> str:
    """As `term_of`, but not cut short: "internet" and "international" lead to different tags."""
    term = term_of(word)
    return stem_english(word) if term and word.isascii() and word.isalpha() else term


def stem_or_function_word(word: str) -> str:
    """Capitals keep "can" apart from the stem of "canned"."""
    return stem_of(word) or word.upper()


class Wording:
    def __init__(self, texts: pa.Array | pa.ChunkedArray, hidden_hashtags: Container[str] = ()) -> None:
        self.tokens = tokenise(texts, lambda piece: tag_words(without_hashtags(piece, hidden_hashtags))).first(
            MAX_WORDS
        )

    @cached_property
    def terms(self) -> Bags:
        return self._bags(stem_of)

    @cached_property
    def words(self) -> Bags:
        return self._bags(str)

    @cached_property
    def prefixes(self) -> Bags:
        return self._bags(lambda word: word[:PREFIX_LETTERS])

    def function_words(self) -> Bags:
        """Some tell after all, such as "where", "US" or "R"."""
        return self._bags(lambda word: "" if term_of(word) else word.upper())

    def phrases(self) -> Bags:
        ids, terms = self._forms(stem_or_function_word)
        rows = self.tokens.text_rows
        firsts = np.flatnonzero(rows[:-1] == rows[1:])
        encoded = pc.dictionary_encode(to_arrow(ids[firsts].astype(np.int64) * len(terms) + ids[firsts + 1]))
        halves = [terms.take(to_arrow(half)) for half in np.divmod(to_numpy(encoded.dictionary), len(terms))]
        phrases = pc.binary_join_element_wise(*halves, to_strings([" "])[0])
        return Bags.of(rows[firsts], to_numpy(encoded.indices), self.tokens.texts, phrases)

    def naming(self, names: "Wording") -> "csr_array[np.int32]":
        """1 where a text holds all words of a name, in any order and inflection."""
        return self.terms.holding(names.terms).maximum(self.words.holding(names.words))

    def usual_words(self) -> dict[str, str]:
        """The commonest word behind each term."""
        uses = np.bincount(self.tokens.word_ids, minlength=len(self.tokens.vocabulary)).tolist()
        return {stem_or_function_word(word): word for _, word in sorted(zip(uses, self.tokens.vocabulary, strict=True))}

    def _forms(self, form: Callable[[str], str]) -> tuple[Ints, pa.Array]:
        """The form of each word in reading order, as its place among the distinct forms."""
        encoded = pc.dictionary_encode(to_strings([form(word) for word in self.tokens.vocabulary]))
        return to_numpy(encoded.indices)[self.tokens.word_ids], encoded.dictionary

    def _bags(self, form: Callable[[str], str]) -> Bags:
        ids, forms = self._forms(form)
        kept = (to_numpy(pc.binary_length(forms)) > 0)[ids]
        return Bags.of(self.tokens.text_rows[kept], ids[kept], self.tokens.texts, forms)
