"""Training texts: labelled tweets, with their places varied, and generated news and foreign text."""

import calendar
import csv
import json
import random
import re
import string
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import numpy as np
import pyarrow.compute as pc
import pyarrow.parquet as pq
import wordfreq

from event_detection.arrays import to_strings
from event_detection.places.gazetteer import sources
from event_detection.places.gazetteer.keys import keys_of
from event_detection.places.gazetteer.lookup import Gazetteer, Kind
from event_detection.places.recognition.words import word_classes

PREPOSITIONS = {
    "es": "en de a",
    "pt": "em de no",
    "fr": "à de en",
    "it": "a di in",
    "de": "in nach bei",
    "nl": "in naar",
    "pl": "w z do na",
    "id": "di ke dari",
    "tr": "ve",
    "fil": "sa",
    "ru": "в из",
    "en": "in near from",
}
STATE_ABBREVIATIONS = (
    "Ala.",
    "Calif.",
    "Fla.",
    "Ga.",
    "Ill.",
    "Ind.",
    "Ky.",
    "Mass.",
    "N.Y.",
    "Pa.",
    "W.Va.",
    "TX",
    "OH",
)
SHORT_NAMES = ("US", "US", "U.S.", "U.S.", "UK", "U.K.", "NYC", "LA", "UAE", "NSW", "D.C.", "N.J.")
Pool = Callable[[], str]


@dataclass(frozen=True)
class Example:
    """A text in parts, each a place's name or not."""

    parts: list[tuple[str, bool]]

    @property
    def text(self) -> str:
        return "".join(part for part, _ in self.parts)

    @property
    def spans(self) -> list[tuple[int, int]]:
        ends = accumulate(len(part) for part, _ in self.parts)
        return [(end - len(part), end) for end, (part, is_place) in zip(ends, self.parts, strict=True) if is_place]

    def recased(self, recase: Callable[[str], str]) -> "Example":
        return Example([(recase(part), is_place) for part, is_place in self.parts])


def labelled_tweets(corpus: Path, left_out: Collection[str]) -> Iterator[tuple[str, Example]]:
    """Each tweet with its disaster."""
    for line in corpus.read_bytes().splitlines():
        tweet = json.loads(line)
        parts, done = [], 0
        for start, end in sorted((each["start"], each["end"]) for each in tweet["toponyms"]):
            if start >= done:
                parts += [(tweet["text"][done:start], False), (tweet["text"][start:end], True)]
                done = end
        if tweet["event"] not in left_out:
            yield tweet["event"], Example([*parts, (tweet["text"][done:], False)])


def title_case(text: str) -> str:
    return re.sub(r"(?<![\w'’])(?!(?:of|in|the|a|to|and|on|for|at)\b)[a-z]", lambda match: match[0].upper(), text)


class Generator:
    def __init__(self, gazetteer: Gazetteer, seed: int) -> None:
        self.random = random.Random(seed)
        self.gazetteer = gazetteer
        self.places = pq.read_table(gazetteer.folder / "places.parquet")
        lines = Path(__file__).with_name("sentences.txt").read_text(encoding="utf-8").splitlines()
        self.sentences = [line for line in lines if not line.startswith("#")]
        self.words = {language: self._ordinary_words(language) for language in PREPOSITIONS}
        self.slots = self._slots()
        translations = sources.country_translations().filter(pc.ascii_is_upper(pc.field("code"))).to_pylist()
        self.countries = {
            language: self._one_of([each["name"] for each in translations if each["language"] == language])
            for language in PREPOSITIONS
        }

    def with_other_places(self, example: Example) -> Example:
        def other(name: str) -> str:
            slot = self.random.choice(["TOWN", "CITY", "CITY", "ABROAD", "PROVINCE", "COUNTRY"])
            return self.slots[slot]() if name.istitle() else name

        return Example([(other(part) if is_place else part, is_place) for part, is_place in example.parts])

    def article(self, sentences: int) -> Example:
        """A slot keeps its value through the article, as people and places do in the news."""
        values = {"surname": self.slots["surname"](), "surname2": self.slots["surname"]()}
        values |= {f"person{n}": f"{self.slots['given']()} {values[f'surname{n}']}" for n in ("", "2")}
        chosen = self.random.sample(self.sentences, sentences)
        pattern = " ".join(each if each[-1] in '."?' or sentences == 1 else each + "." for each in chosen)
        parts = []
        for position, part in enumerate(re.split(r"\{(\w+)\}", pattern)):
            if position % 2 == 0:
                parts.append((part, False))
                continue
            slot = part.rstrip("23")
            if part not in values or slot in {"Word", "noun", "number"}:
                values[part] = self.slots[slot]()
            parts.append((values[part], slot in {"town", "city"} or (slot.isupper() and slot != "ACRONYM")))
        return Example(parts)

    def word_salad(self, language: str) -> Example:
        """Ordinary words, some capitalised, and now and then a person or a place."""
        capitals = {"de": 0.4, "en": self.random.choice([0.1, 1])}.get(language, 0.06)
        parts = []
        for position in range(self.random.randint(5, 14)):
            word, chance = self.words[language](), self.random.random()
            starts_sentence = not position or parts[-1][0].endswith((". ", ": "))
            if chance < 0.05:
                preposition = self.random.choice(PREPOSITIONS[language].split()) + " "
                place = self._mix(self.countries[language], self.slots["CITY"], self.slots["ABROAD"])()
                parts += [(preposition, False), (place, True)]
            elif chance < 0.08:
                parts.append((self._mix(self.countries[language], self.slots["CITY"])(), True))
            elif chance < 0.12:
                parts.append((self.random.choice(["", self.slots["given"]() + " "]) + self.slots["surname"](), False))
            else:
                parts.append((word.capitalize() if starts_sentence or self.random.random() < capitals else word, False))
            parts.append((self.random.choices([" ", ", ", ". ", ": "], [20, 1, 1, 0.5])[0], False))
        return Example(parts)

    def _slots(self) -> dict[str, Pool]:
        kind, population = pc.field("kind"), pc.field("population")
        anglophone = pc.field("country").isin(["US", "GB", "CA", "AU"])
        town = self._places((kind == Kind.TOWN.value) & anglophone, 0.5)
        city = self._places((kind == Kind.TOWN.value) & (population > 400_000), 1)
        village = self._places((kind == Kind.TOWN.value) & anglophone & (population < 60_000), 0.2)
        abroad = self._places((kind == Kind.TOWN.value) & ~anglophone, 0.7)
        rare = self._one_of(
            [word.capitalize() for word in wordfreq.top_n_list("en", 90_000)[25_000:] if word.isalpha()]
        )
        word = self._one_of([each.capitalize() for each in self._ordinary("en", 12_000)[150:]])
        given, common_surname = (self._one_of(word_classes()[name]) for name in ("given_name", "surname"))
        namesake = self._one_of(word_classes()["namesake"])
        hamlet = self._places((kind == Kind.TOWN.value) & (population < 20_000), 0)
        toponymic = self._mix(village, village, hamlet)
        surname = self._mix(lambda: toponymic().split()[0], lambda: common_surname().title(), rare)
        base = self._mix(surname, word, village)
        streets = self._one_of(["Street", "Road", "Avenue", "Drive", "Boulevard", "Lane", "St.", "Ave."])
        landforms = self._one_of(["River", "Creek", "Lake", "Valley", "Park", "Island", "Bay", "Mountain", "Township"])
        return {
            "TOWN": town,
            "town": lambda: town().lower(),
            "CITY": city,
            "city": lambda: city().lower(),
            "DATELINE": lambda: self._mix(town, city)().upper(),
            "HASHTAG": lambda: city().replace(" ", ""),
            "ABROAD": abroad,
            "UNLISTED": lambda: rare() + self.random.choice(["", "ton", "ville", "a"]),
            "COUNTY": self._places((kind == Kind.COUNTY.value) & (pc.field("country") == "US"), 0.3),
            "STATE": self._places((kind == Kind.STATE.value) & anglophone, 0.3),
            "ST": self._one_of(STATE_ABBREVIATIONS),
            "SHORT": self._one_of(SHORT_NAMES),
            "AREA": self._one_of(self._area_names()),
            "HIGHWAY": lambda: f"{self.random.choice(['Highway', 'Route', 'Interstate'])} {self.random.randint(2, 99)}",
            "PROVINCE": self._places(kind == Kind.STATE.value, 0.7),
            "COUNTRY": self._places(kind == Kind.COUNTRY.value, 0.3),
            "STREET": lambda: f"{base()} {streets()}",
            "LANDFORM": lambda: f"{base()} {landforms()}",
            "surname": lambda: namesake().title() if self.random.random() < 0.02 else surname(),
            "given": lambda: self.random.choices([given, rare, namesake], [30, 6, 1])[0]().title(),
            "brand": lambda: self.random.choice(word_classes()["brand"]).title(),
            "lower_given": given,
            "initial": self._one_of(string.ascii_uppercase),
            "ACRONYM": lambda: "".join(self.random.choices("AACDEEIILMNOPRSSTU", k=self.random.randint(3, 4))),
            "Word": word,
            "noun": lambda: word().lower(),
            "number": lambda: str(self.random.randint(2, 90)),
            "day": self._one_of(list(calendar.day_name)),
            "month": self._one_of(calendar.month_name[1:]),
        }

    def _area_names(self) -> list[str]:
        with (sources.TABLES / "areas.csv").open(encoding="utf-8") as table:
            return [name for area in csv.DictReader(table) for name in area["names"].split("|")]

    def _ordinary(self, language: str, count: int) -> list[str]:
        """The language's commonest words, but for those that are mostly names of places."""
        words = [word for word in wordfreq.top_n_list(language, count) if word.isalpha()]
        first, entries = self.gazetteer.entries(keys_of(to_strings(words)).hashes)
        frequency = np.array([wordfreq.zipf_frequency(word, language) for word in words])
        is_place = (entries > 0) & (self.gazetteer.entry_prior[first] > np.maximum(frequency + 1.2, 4.6))
        return [word for word, place in zip(words, is_place, strict=True) if not place]

    def _ordinary_words(self, language: str) -> Pool:
        """By frequency, but far more often if some place has the same name."""
        words = self._ordinary(language, 15_000)
        ranks = np.arange(len(words))
        _, namesakes = self.gazetteer.entries(keys_of(to_strings(words)).hashes)
        return self._weighted(words, (ranks + 3) ** -0.8 * np.where((namesakes > 0) & (ranks > 150), 3, 1))

    def _places(self, condition: pc.Expression, exponent: float) -> Pool:
        places = self.places.filter(condition)
        return self._weighted(places["name"].to_pylist(), (places["population"].to_numpy() + 1.0) ** exponent)

    def _weighted(self, values: list[str], weights: Collection[float]) -> Pool:
        totals = list(accumulate(weights))
        return lambda: self.random.choices(values, cum_weights=totals)[0]

    def _one_of(self, values: Collection[str]) -> Pool:
        choices = list(values)
        return lambda: self.random.choice(choices)

    def _mix(self, *pools: Pool) -> Pool:
        return lambda: self.random.choice(pools)()
