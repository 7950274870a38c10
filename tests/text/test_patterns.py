import re

from hypothesis import given, settings
from hypothesis import strategies as st

from event_detection.arrays import to_strings
from event_detection.settings.pairs import DEFAULT_PATTERN
from event_detection.text.patterns import pattern_tokens
from event_detection.text.reading import PUNCTUATION, written_tokens
from event_detection.text.terms import written_words_and_tags

# Spaces that ASCII does not know, and letters whose lower case is longer or depends on the next.
TEXTS = st.lists(st.text("abAB1_.#'( \n\x00\x1c\x7f\x85\xa0\u2003éİΣ地…", max_size=30), max_size=5)


def words_by_text(tokens):
    words = tokens.vocabulary.take(tokens.word_ids).to_pylist()
    return [[w for w, row in zip(words, tokens.text_rows, strict=True) if row == text] for text in range(tokens.texts)]


@settings(max_examples=300)
@given(TEXTS, st.sampled_from([DEFAULT_PATTERN, r"\w+ ?"]), st.integers(0, 3))
def test_a_pattern_has_python_s_meaning(texts, pattern, min_length):
    stop_words = {"ab", "éa"}
    matches = [[match.lower().strip() for match in re.findall(pattern, text)] for text in texts]
    assert words_by_text(pattern_tokens(to_strings(texts), pattern, stop_words, min_length)) == [
        [word for word in words if len(word) > min_length and word not in stop_words] for words in matches
    ]


@settings(max_examples=300)
@given(TEXTS)
def test_sparing_the_rule_plain_words_changes_nothing(texts):
    assert words_by_text(written_tokens(to_strings(texts))) == [
        [word for piece in text.split() for word in written_words_and_tags(piece.strip(PUNCTUATION))] for text in texts
    ]


def test_every_letter_and_mark_has_python_s_meaning_wherever_it_stands():
    texts = [f"{each}a a{each}a a{each} {each}" for each in map(chr, [*range(0x600), *range(0x1E00, 0x2200)])]
    tokens = pattern_tokens(to_strings(texts), DEFAULT_PATTERN, (), 0)
    assert tokens.lists().to_pylist() == [
        [match.lower().strip() for match in re.findall(DEFAULT_PATTERN, text)] for text in texts
    ]
