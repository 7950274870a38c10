from hypothesis import example, given, settings
from hypothesis import strategies as st

from event_detection.arrays import to_strings
from event_detection.publish.layout import WIDTH, wrap_lines

WORDS = st.text("aé地🔥\t", max_size=12) | st.text("xж", min_size=70, max_size=90)


def wrapped(line):
    if len(line) <= WIDTH or " " not in line:
        return line
    place = line.rfind(" ", 0, WIDTH + 1) if " " in line[: WIDTH + 1] else line.index(" ")
    return line[:place] + "\n" + wrapped(line[place + 1 :])


@settings(max_examples=200)
@given(st.lists(st.lists(WORDS, max_size=40).map(" ".join), max_size=4))
@example(["é" * 77 + " é", "é" * 78 + " é", " " + "x" * 80, "x" * 80])
def test_lines_break_at_the_last_space_that_fits_in_characters(lines):
    assert wrap_lines(to_strings(lines)).to_pylist() == list(map(wrapped, lines))
