"""Cutting sizes into groups, and columns into runs."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from event_detection.arrays import offsets_of, owners_of, text_bounds, text_bytes, texts_between, to_strings
from event_detection.windows import cut, cut_evenly


def test_an_even_cut_leaves_no_small_remainder():
    assert [size for *_, size in cut_evenly(list(enumerate([10] * 23)), 70)] == [60, 60, 60, 50]


@given(st.lists(st.integers(1, 30), max_size=40), st.integers(1, 100))
def test_an_even_cut_has_as_few_groups_and_keeps_the_limit(sizes, most):
    groups = list(cut_evenly(list(enumerate(sizes)), most))
    assert len(groups) == len(list(cut(enumerate(sizes), most)))
    assert [key for first, last, _ in groups for key in range(first, last + 1)] == list(range(len(sizes)))
    assert all(size <= most or first == last for first, last, size in groups)


@given(st.lists(st.integers(0, 4), max_size=20))
def test_each_place_knows_its_run(lengths):
    expected = [run for run, length in enumerate(lengths) for _ in range(length)]
    assert owners_of(offsets_of(np.array(lengths, np.int64))).tolist() == expected


@given(st.lists(st.text("aé地🔥", max_size=4), max_size=6), st.integers(0, 6))
def test_texts_are_their_bytes_between_their_bounds(texts, start):
    column = to_strings(texts)[start:]
    assert texts_between(text_bounds(column), text_bytes(column)).to_pylist() == texts[start:]
