"""Words as Apollo defines them: the matches of a regular expression, with Python's meaning."""

import re
from collections.abc import Collection, Sequence
from functools import partial
from string import punctuation

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import Ints, to_arrow, to_lists, to_numpy, to_strings
from event_detection.settings.pairs import DEFAULT_PATTERN
from event_detection.text.pieces import listed_pieces, spaced_pieces
from event_detection.text.tokens import Tokens, apply_to_each, apply_to_parts, apply_unless_plain, tokenise_by_column

TRAILING_MARKS = punctuation + "’”…»"
# Latin letters and their punctuation, to which Arrow gives the same lower case as Python. İ is not one of them.
PLAIN_WORD = "^([!-~¡-įı-ſ‐-‧]*[0-9a-zÀ-ÖØ-öø-įı-ſ])?$"


def pattern_tokens(
    texts: pa.Array | pa.ChunkedArray,
    pattern: str,
    stop_words: Collection[str],
    min_length: int,
    *,
    in_order: bool = True,
) -> Tokens:
    """Lower-cased matches that are no stop words and are longer than `min_length`."""
    expression = re.compile(pattern)
    ignored = to_strings(list(stop_words))

    def without_ignored(rows: Ints, words: pa.Array) -> tuple[Ints, pa.Array]:
        kept = pc.and_not(to_arrow(to_numpy(pc.utf8_length(words)) > min_length), pc.is_in(words, ignored))
        return to_numpy(to_arrow(rows).filter(kept)), words.filter(kept)

    def matched_word(piece: str) -> Sequence[str]:
        if piece[-1:].isalnum():
            return (piece.lower(),)
        match = expression.match(piece)
        return (match[0].lower(),) if match else ()

    def words_of_pieces(pieces: pa.Array) -> tuple[Ints, pa.Array]:
        trimmed = pc.utf8_rtrim(pieces, TRAILING_MARKS)
        is_plain = pc.match_substring_regex(trimmed, PLAIN_WORD)
        lowered = pc.if_else(is_plain, pc.utf8_lower(trimmed), trimmed)
        return without_ignored(*apply_unless_plain(partial(apply_to_parts, matched_word), lowered, is_plain))

    def words_of_matches(matches: pa.Array) -> tuple[Ints, pa.Array]:
        return without_ignored(*apply_to_each(lambda match: (match.lower().strip(),), matches))

    if pattern == DEFAULT_PATTERN:
        # This pattern matches once in each piece between white space, from its start to its last letter or digit.
        pieces = spaced_pieces(texts, ascii_lower=True, longer_than=min_length)
        return tokenise_by_column(pieces, words_of_pieces, in_order=in_order)
    # Another pattern may span white space, and only Python gives it Python's meaning.
    matches = [[match[0] for match in expression.finditer(text)] for text in texts.to_pylist()]
    lengths = np.fromiter(map(len, matches), np.int64, len(matches))
    flat = to_strings([each for text in matches for each in text])
    return tokenise_by_column(listed_pieces(to_lists(lengths, flat)), words_of_matches, in_order=in_order)
