import pytest
from hypothesis import given
from hypothesis import strategies as st

from event_detection.arrays import to_strings
from event_detection.text.reading import term_tokens
from event_detection.text.terms import words_of, written_words, written_words_and_tags


def terms(text):
    tokens = term_tokens(to_strings([text]))
    return tokens.vocabulary.take(tokens.word_ids).to_pylist()


@pytest.mark.parametrize(
    ("piece", "words"),
    [
        ("Storm,", ["Storm"]),
        ("l'été", ["l", "été"]),
        ("caf&eacute;&amp;bar", ["café", "bar"]),
        ("cafe\u0301", ["café"]),
        ("see:https://t.co/AbC", ["see"]),
        ("pic.twitter.com/x1", []),
        ("bit.ly/x1", []),
        ("@bob:", []),
        ("#PrayForBoston", ["Pray", "For", "Boston"]),
        ("#NYCMarathon2012", ["NYC", "Marathon", "2012"]),
        ("#iPhone", ["iPhone"]),
        ("U.S.", ["US"]),
        ("7.8-magnitude", ["7.8", "magnitude"]),
        ("भूकंप।", ["भूकंप"]),
        ("東京都で地震のニュース", ["東京", "京都", "地震", "ニュース"]),
        ("地震https://t.co/x速報", ["地震", "速報"]),
        ("지진이", ["지진", "진이"]),
    ],
)
def test_written_words(piece, words):
    assert list(written_words(piece)) == words


def test_a_split_hashtag_also_matches_its_lower_case_form():
    assert written_words_and_tags("#SGHaze!") == ["SG", "Haze", "SGHaze"]
    assert written_words_and_tags("#sghaze") == ["sghaze"]


@pytest.mark.parametrize(
    "forms",
    [
        "flood Floods FLOODING flooded",
        "évacuation evacuations ÉVACUATION",
        "terremoto terremotos",
        "Łódź lodz",
        "İstanbul istanbul",
        "Straße strasse",
        "Москва Москве москвы",
        "زلزال الزلزال والزلزال الزِّلْزال",
        "أمريكا امريكا",
        "7,8 7.8 ٧.٨",
        "ＡＢＣ abc",
    ],
)
def test_forms_of_a_word_share_a_term(forms):
    found = terms(forms)
    assert len(found) == len(forms.split())
    assert len(set(found)) == 1


def test_function_words_go_in_every_language():
    assert terms("RT the don't dans pour été también für się yang это في على") == []


def test_words_that_mean_something_in_one_language_stay():
    text = "war die son car sin door men hat bin van ten US UN EU AI WHO"
    assert len(terms(text)) == len(text.split())


def test_words_are_folded_but_neither_dropped_nor_stemmed():
    assert words_of("#TheÉlections") == ["the", "elections"]


@given(st.text(st.characters(codec="utf-8") | st.sampled_from("#@&;./'aZ1地ー"), max_size=30))
def test_any_text_gives_words_without_space(text):
    for piece in text.split():
        assert all(word and word == word.strip() for word in [*terms(piece), *words_of(piece)])
