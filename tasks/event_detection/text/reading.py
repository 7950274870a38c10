"""Texts as written words or as terms. Most pieces are one English word, and need no rule to say so."""

from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import Ints, to_arrow, to_numpy
from event_detection.text.pieces import spaced_pieces
from event_detection.text.remembering import Remembering
from event_detection.text.terms import term_of, written_words, written_words_and_tags
from event_detection.text.tokens import (
    Tokens,
    WordRule,
    apply_to_parts,
    apply_unless_plain,
    cut_at_any_space,
    tokenise_by_column,
)

# The rules would drop these from the ends of a piece anyway.
PUNCTUATION = ",.:!?'\"()[]"

terms_of = Remembering(term_of)


def written_tokens(texts: pa.Array | pa.ChunkedArray) -> Tokens:
    """Words as people wrote them, and hashtags both split and whole. The vocabulary is in no order."""
    return tokenise_by_column(spaced_pieces(texts), partial(_words, written_words_and_tags), in_order=False)


def term_tokens(texts: pa.Array | pa.ChunkedArray) -> Tokens:
    """The stems of the words that carry meaning."""
    # Cut at all white space, since a summary asks of each word whether its piece is a hashtag.
    return tokenise_by_column(cut_at_any_space(spaced_pieces(texts)), _terms)


def _words(rule: WordRule, pieces: pa.Array) -> tuple[Ints, pa.Array]:
    trimmed = pc.ascii_trim(pieces, PUNCTUATION)
    by_parts = partial(apply_to_parts, lambda part: rule(part.strip(PUNCTUATION)))
    return apply_unless_plain(by_parts, trimmed, pc.ascii_is_alpha(trimmed))


def _terms(pieces: pa.Array) -> tuple[Ints, pa.Array]:
    rows, words = _words(written_words, pieces)
    distinct = pc.dictionary_encode(words)
    terms = terms_of(distinct.dictionary).take(distinct.indices)
    meaningful = to_numpy(pc.binary_length(terms)) > 0
    return rows[meaningful], terms.filter(to_arrow(meaningful))
