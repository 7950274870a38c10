import sys
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from event_detection.arrays import to_strings
from event_detection.errors import UserError
from event_detection.places.gazetteer.keys import keys_of
from event_detection.places.geoparser import find_places
from event_detection.places.recognition.mentions import Wording
from event_detection.settings.places import PlaceSettings

PIECES = [
    "in ",
    "Paris",
    ", ",
    "Texas",
    " ",
    "  ",
    "\n",
    "#",
    "U.S.",
    "St. Louis",
    "😀",
    "東京",
    "\xa0",
    "'s",
    "é",
    "-",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=12).map("".join)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Flooding in New Orleans and across Louisiana", ["New Orleans", "Louisiana"]),
        ("just felt a quake here in san francisco", ["san francisco"]),
        ("Thinking of #PuertoRico and #srilanka", ["PuertoRico", "srilanka"]),
        ("😀😀  Fires near\nAthens, Greece https://example.org/Paris @London", ["Athens", "Greece"]),
        ("Storms reach the U.S. and Charleston, W.Va., tonight", ["U.S.", "Charleston", "W.Va."]),
        ("Police Hunt Man After Shooting In Leeds", ["Leeds"]),
        ("A crash on Pelham Road in Greenville County", ["Pelham Road", "Greenville County"]),
        ("Hurricane Florence nears Virginia #Florence", ["Virginia"]),
        ("Pożar hali w Warszawie", ["Warszawie"]),
        ("Fuerte sismo en Japón esta mañana", ["Japón"]),
        ("Взрыв в Киеве", ["Киеве"]),
        ("昨夜、東京で地震がありました", ["東京"]),
        ("札幌で記録的な大雪", ["札幌"]),
        ("عاصفة رملية تضرب القاهرة", ["القاهرة"]),
        ("दिल्ली में भारी बारिश", ["दिल्ली"]),
    ],
)
def test_names_are_found_at_their_offsets(find, text, names):
    assert [each["written"] for each in find(text)] == names


@pytest.mark.parametrize(
    "text",
    [
        "I want to go, or tell us why not",
        "Reading a nice book on my mobile",
        "Mayor Tom Jackson said no. Jackson will appeal.",
        "Paris Hilton talks to the New York Times",
        "The EU and the U.N. criticise the N.F.L.",
        "Best Buy Has The Best Deal On This Mobile Game",
        "Nowe zasady dla kierowców. Rada ma plan, a cena rośnie",
        "Para una vida mejor. Como cada mañana, la paz llega tarde",
        "مشهد غريب في ميدان وسط العاصمة",
        "काली चाय",
        "",
        " ... ",
    ],
)
def test_ordinary_words_and_people_are_not_places(find, text):
    assert [each["written"] for each in find(text) if each["name"]] == []


def test_demonyms_and_parts_of_hashtags_come_on_request(find):
    text = "Australians flee the earthquake #PrayForBali"
    assert find(text) == []
    assert [(each["written"], each["name"]) for each in find(text, list(Wording))] == [
        ("Australians", "Australia"),
        ("Bali", "Bali"),
    ]


@given(texts=st.lists(TEXTS, max_size=6))
def test_a_text_gives_the_same_mentions_in_any_company(settings, texts):
    together = find_places(texts, settings, list(Wording)).to_pylist()
    alone = [
        each | {"text_row": row}
        for row, text in enumerate(texts)
        for each in find_places([text], settings, list(Wording)).to_pylist()
    ]
    assert together == alone
    for each, after in zip(together, [*together[1:], None], strict=False):
        text = texts[each["text_row"]]
        assert each["start"] < each["end"] <= len(text)
        assert text[each["start"]].isalnum()
        assert not after or (each["text_row"], each["end"]) <= (after["text_row"], after["start"])


def test_keys_ignore_case_accents_and_spacing():
    keys = keys_of(to_strings(["São Paulo", "#SAOPAULO", "Łódź", "lodz", "Sao Paolo"])).hashes
    assert keys[0] == keys[1] != keys[4]
    assert keys[2] == keys[3]


@given(st.text("abłÓ .東", max_size=9), st.text("abłÓ .東", max_size=9))
def test_a_phrase_has_the_key_that_its_words_add_up_to(head, tail):
    whole, first, second = (keys_of(to_strings([each])) for each in (head + tail, head, tail))
    assert first.followed_by(second).hashes == whole.hashes


def test_spacy_can_be_the_recogniser(monkeypatch):
    entities = [SimpleNamespace(start_char=0, end_char=4, label_=label) for label in ("PERSON", "GPE")]
    model = SimpleNamespace(pipe=lambda texts: [SimpleNamespace(ents=entities) for _ in texts])
    monkeypatch.setitem(sys.modules, "spacy", SimpleNamespace(load=lambda name, exclude: model))
    assert find_places(["nice day"], PlaceSettings(spacy_model="stand_in"))["country"].to_pylist() == ["FR"]


def test_a_missing_spacy_model_is_explained():
    with pytest.raises(UserError, match="spacy download no_such_model"):
        find_places(["Paris"], PlaceSettings(spacy_model="no_such_model"))
