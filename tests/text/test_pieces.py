from itertools import pairwise
from unittest.mock import patch

import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from event_detection.text.pieces import spaced_pieces
from event_detection.text.tokens import cut_at_any_space

# Lengths on both sides of a key's, and bytes that padding could be taken for.
PIECES = st.text("ab\x00\x08\x0e\x1f!é地", max_size=11)
TEXTS = st.lists(st.tuples(PIECES, st.sampled_from(["", *" \t\n\v\f\r"])).map("".join), max_size=6).map("".join)


@settings(max_examples=300)
@given(st.lists(TEXTS, max_size=8), st.integers(0, 8), st.sampled_from([0, 0, 1, 3, 9]))
def test_pieces_are_what_stands_between_white_space(texts, cut, longer_than):
    with patch("event_detection.text.pieces.TEXTS_AT_ONCE", 3):
        pieces = spaced_pieces(pa.chunked_array([texts[:cut], texts[cut:]], pa.string()), longer_than=longer_than)
    found = pieces.spellings.take(pieces.ids).to_pylist()
    assert [found[start:stop] for start, stop in pairwise(pieces.bounds)] == [
        [each.decode() for each in text.encode().split() if len(each) > longer_than] for text in texts
    ]


@settings(max_examples=200)
@given(st.lists(st.text("ab#地 \n\x1f\x85\u00a0\u2003\u3000", max_size=14), max_size=6))
def test_pieces_can_be_cut_at_the_white_space_of_any_script(texts):
    pieces = cut_at_any_space(spaced_pieces(pa.array(texts, pa.string())))
    found = pieces.spellings.take(pieces.ids).to_pylist()
    assert [list(filter(None, found[start:stop])) for start, stop in pairwise(pieces.bounds)] == [
        text.split() for text in texts
    ]


def test_a_piece_is_spelled_once():
    pieces = spaced_pieces(pa.array(["flood floodplains flood floodplains", "floodplains flood"]))
    assert sorted(filter(None, pieces.spellings.to_pylist())) == ["flood", "floodplains"]
