from unittest.mock import patch

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from event_detection.arrays import to_strings
from event_detection.text.tokens import tokenise, word_sets

# Ids of every width, down to one bit left for the rows.
WORDS = st.integers(0, 31).flatmap(lambda bits: st.lists(st.integers(0, 2**bits - 1), min_size=1, max_size=4))
TEXTS = WORDS.flatmap(lambda words: st.lists(st.lists(st.sampled_from(words), max_size=5), max_size=20))


@settings(max_examples=300)
@given(TEXTS, st.integers(0, 3), st.sampled_from([np.int32, np.int64]))
def test_sets_hold_each_word_of_a_text_once_and_in_order(texts, run_bits, kind):
    rows = np.array([row for row, text in enumerate(texts) for _ in text], kind)
    with patch("event_detection.text.tokens.RUN_BITS", run_bits):
        found = word_sets(rows, np.array([word for text in texts for word in text], kind))
    assert list(zip(*found, strict=True)) == [
        (row, word) for row, text in enumerate(texts) for word in sorted(set(text))
    ]


@settings(max_examples=300)
@given(st.lists(st.text("ab- ", max_size=14) | st.just("a" * 300), max_size=8))
def test_a_piece_may_give_any_number_of_words(texts):
    def letters(piece):
        return list(piece.replace("-", ""))

    tokens = tokenise(to_strings(texts), letters)
    words, pieces = tokens.vocabulary.take(tokens.word_ids), tokens.pieces.take(tokens.piece_ids)
    assert tokens.texts == len(texts)
    assert list(zip(tokens.text_rows, pieces.to_pylist(), words.to_pylist(), strict=True)) == [
        (row, piece, word) for row, text in enumerate(texts) for piece in text.split() for word in letters(piece)
    ]
