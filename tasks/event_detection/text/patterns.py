"""Words as Apollo defines them: the matches of a regular expression, with Python's meaning."""

import re
from collections.abc import Collection, Sequence
from string import punctuation

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import Ints, to_arrow, to_lists, to_numpy, to_strings
from event_detection.settings.pairs import DEFAULT_PATTERN
from event_detection.text.tokens import Tokens, apply_to_each, tokenise_by_column, tokenise_pieces


def pattern_tokens(
    texts: pa.Array | pa.ChunkedArray, pattern: str, stop_words: Collection[str], min_length: int
) -> Tokens:
    """Lower-cased matches that are no stop words and are longer than `min_length`."""
    expression = re.compile(pattern)

    def as_word(match: str) -> Sequence[str]:
        word = match.lower().strip()
        return (word,) if len(word) > min_length and word not in stop_words else ()

    def trimmed_word(piece: str) -> Sequence[str]:
        if piece[-1:].isalnum():
            return as_word(piece)
        match = expression.match(piece)
        return as_word(match[0]) if match else ()

    def trimmed_words(pieces: pa.Array) -> tuple[Ints, pa.Array]:
        """Arrow and Python agree about ASCII, so Python sees only the other pieces."""
        pieces = pc.ascii_rtrim(pieces.cast(pa.large_string()), punctuation)
        plain_stop_words = to_strings(list(filter(str.isascii, stop_words)))
        is_plain = pc.ascii_is_printable(pieces)
        is_long = to_arrow(to_numpy(pc.binary_length(pieces)) > min_length)
        is_word = pc.and_not(pc.and_(is_plain, is_long), pc.is_in(pieces, plain_stop_words))
        plain, others = pc.indices_nonzero(is_word), pc.indices_nonzero(pc.invert(is_plain))
        parts = pc.utf8_split_whitespace(pieces.take(others))
        part_rows, words = apply_to_each(trimmed_word, parts.flatten())
        rows = np.concatenate([to_numpy(plain), to_numpy(others)[to_numpy(pc.list_parent_indices(parts))[part_rows]]])
        order = np.argsort(rows, kind="stable")
        return rows[order].astype(np.int64), pa.concat_arrays([pieces.take(plain), words]).take(to_arrow(order))

    if pattern == DEFAULT_PATTERN:
        # This pattern matches once in each piece between white space, from its start to its last letter or digit.
        return tokenise_by_column(pc.ascii_split_whitespace(pc.ascii_lower(texts)), trimmed_words)
    # Another pattern may span white space, and only Python gives it Python's meaning.
    matches = [[match[0] for match in expression.finditer(text)] for text in texts.to_pylist()]
    lengths = np.fromiter(map(len, matches), np.int64, len(matches))
    return tokenise_pieces(to_lists(lengths, to_strings([each for text in matches for each in text])), as_word)
