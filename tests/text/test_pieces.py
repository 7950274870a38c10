from itertools import pairwise
from unittest.mock import patch

import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from event_detection.text.pieces import spaced_pieces

# Lengths on both sides of a key's, and bytes that padding could be taken for.
PIECES = st.text("ab\x00\x08\x0e\x1f!é地", max_size=11)
TEXTS = st.lists(st.tuples(PIECES, st.sampled_from(["", *" \t\n\v\f\r"])).map("".join), max_size=6).map("".join)


@settings(max_examples=300)
@given(st.lists(TEXTS, max_size=8), st.integers(0, 8))
def test_pieces_are_what_stands_between_white_space(texts, cut):
    with patch("event_detection.text.pieces.TEXTS_AT_ONCE", 3):
        pieces = spaced_pieces(pa.chunked_array([texts[:cut], texts[cut:]], pa.string()))
    found = pieces.spellings.take(pieces.ids).to_pylist()
    assert [[each for each in found[start:stop] if each] for start, stop in pairwise(pieces.bounds)] == [
        [each.decode() for each in text.encode().split()] for text in texts
    ]


def test_a_piece_is_spelled_once():
    pieces = spaced_pieces(pa.array(["flood floodplains flood floodplains", "floodplains flood"]))
    assert sorted(filter(None, pieces.spellings.to_pylist())) == ["flood", "floodplains"]
