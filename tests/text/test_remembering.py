from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from event_detection.arrays import to_strings
from event_detection.text.remembering import Remembering

WORDS = st.lists(st.text("abé", max_size=2), unique=True)


@given(st.lists(WORDS, max_size=6), st.integers(0, 150))
def test_results_do_not_depend_on_what_was_asked_before(columns, most_bytes):
    shout = Remembering(str.upper)
    with patch("event_detection.text.remembering.MOST_BYTES", most_bytes):
        for words in columns:
            assert shout(to_strings(words)).to_pylist() == [word.upper() for word in words]


def test_a_word_is_worked_out_once_until_there_are_too_many():
    asked = []
    echo = Remembering(lambda word: asked.append(word) or word)
    with patch("event_detection.text.remembering.MOST_BYTES", to_strings(list("abc")).nbytes):
        for letters in ("ab", "cba", "cd", "da"):
            echo(to_strings(list(letters)))
    assert asked == list("abcda")
