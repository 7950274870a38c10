"""Words as Apollo defines them: the matches of a regular expression, with Python's meaning."""

import re
from collections.abc import Container, Sequence
from functools import partial
from string import punctuation

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import to_lists, to_strings
from event_detection.settings.pairs import DEFAULT_PATTERN
from event_detection.text.tokens import Tokens, tokenise_pieces, trimmed_pieces


def pattern_tokens(
    texts: pa.Array | pa.ChunkedArray, pattern: str, stop_words: Container[str], min_length: int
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

    if pattern == DEFAULT_PATTERN:
        # This pattern matches once in each piece between white space, from its start to its last letter or digit.
        pieces = trimmed_pieces(pc.ascii_lower(texts), partial(pc.ascii_rtrim, characters=punctuation))
        return tokenise_pieces(pieces, trimmed_word)
    # Another pattern may span white space, and only Python gives it Python's meaning.
    matches = [[match[0] for match in expression.finditer(text)] for text in texts.to_pylist()]
    lengths = np.fromiter(map(len, matches), np.int64, len(matches))
    return tokenise_pieces(to_lists(lengths, to_strings([each for text in matches for each in text])), as_word)
