"""The open events, oldest first, and what they remember of snippets that have left the horizon."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from event_detection.arrays import Bools, Floats, Ints, Tables, best_of, halves, pair_keys, to_numpy, to_table
from event_detection.detectors.stories.horizon import Snippets
from event_detection.detectors.stories.keys import terms_in
from event_detection.detectors.stories.sparse import NONE, columns_of, totals
from event_detection.numbering import number

KEYWORDS = 8
# A remembered snippet weighs this much at first, and as much less again with each horizon that passes.
MEMORY_WEIGHT = 0.5
# Rarer terms of an event are forgotten.
MIN_REMEMBERED_SHARE = 0.02


@dataclass(frozen=True)
class Memory:
    """How much of each term an event has seen, sorted by event."""

    event: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    term: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    amount: Floats = field(default_factory=lambda: np.zeros(0))


class OpenEvents:
    def __init__(self) -> None:
        self.key: Ints = np.zeros(0, np.int64)
        self.last_gain: Ints = np.zeros(0, np.int64)
        # How many of its snippets have left the horizon, and what they weigh in its memory.
        self.settled: Floats = np.zeros(0)
        self.mass: Floats = np.zeros(0)
        # The most voices, and texts, that it has had in one horizon.
        self.peak_voices: Floats = np.zeros(0)
        self.peak_texts: Floats = np.zeros(0)
        # How many horizons of history there were at its birth, and its best score if they were enough to judge by.
        self.history_at_birth: Floats = np.zeros(0)
        self.peak_score: Floats = np.zeros(0)
        # Words, best first, padded with `NONE`.
        self.keywords: Ints = np.zeros((0, KEYWORDS), np.int64)
        self.memory = Memory()

    def __len__(self) -> int:
        return len(self.key)

    def remember(self, snippets: Snippets, horizons_passed: float) -> None:
        """Let the memory fade, and add to it the snippets that leave the horizon."""
        fading = MEMORY_WEIGHT**horizons_passed
        leaving = totals(snippets.event, len(self))
        self.settled, self.mass = self.settled + leaving, self.mass * fading + MEMORY_WEIGHT * leaving
        owners = np.repeat(snippets.event, snippets.length)
        members = owners != NONE
        keys = [pair_keys(self.memory.event, self.memory.term), pair_keys(owners, terms_in(snippets.words))[members]]
        entries, entry_of = number(np.concatenate(keys))
        amounts = np.concatenate([self.memory.amount * fading, np.full(members.sum(), MEMORY_WEIGHT)])
        amounts = totals(entry_of, len(entries), amounts)
        events, terms = halves(entries)
        kept = amounts >= MIN_REMEMBERED_SHARE * self.mass[events]
        self.memory = Memory(events[kept], terms[kept], amounts[kept])

    def regroup(self, places: Ints, staying: Bools, born: Ints, history: float) -> None:
        """Keep the events that are `staying`, and add those with the keys `born`, after `history` horizons.

        Each event hands its past to the one at its new place, unless that is `NONE`.
        """
        count = int(staying.sum()) + len(born)
        self.key = np.concatenate([self.key[staying], born])
        self.history_at_birth = np.concatenate([self.history_at_birth[staying], np.full(len(born), history)])
        # Of events that merge, the one with the highest peak names the result.
        keywords, self.keywords = self.keywords, np.full((count, KEYWORDS), NONE)
        foremost = best_of(places, self.peak_texts)
        foremost = foremost[places[foremost] != NONE]
        self.keywords[places[foremost]] = keywords[foremost]
        self.settled, self.mass = totals(places, count, self.settled), totals(places, count, self.mass)
        self.last_gain = _maxima(places, count, self.last_gain, np.iinfo(np.int64).min)
        self.peak_voices = _maxima(places, count, self.peak_voices, 0)
        self.peak_texts = _maxima(places, count, self.peak_texts, 0)
        self.peak_score = _maxima(places, count, self.peak_score, 0)
        owners = places[self.memory.event]
        order = np.argsort(owners, kind="stable")[np.count_nonzero(owners == NONE) :]
        self.memory = Memory(owners[order], self.memory.term[order], self.memory.amount[order])

    def save(self) -> Tables:
        columns = {name: each for name, each in vars(self).items() if name not in ("keywords", "memory")}
        return {
            "events": to_table(**columns),
            "keywords": to_table(word=self.keywords.ravel()),
            "memory": to_table(**vars(self.memory)),
        }

    def load(self, state: Tables) -> None:
        vars(self).update(columns_of(state["events"]))
        self.keywords = to_numpy(state["keywords"]["word"]).reshape(-1, KEYWORDS)
        self.memory = Memory(**columns_of(state["memory"]))


def _maxima(places: Ints, count: int, values: NDArray[Any], least: int) -> NDArray[Any]:
    # The spare place takes the values of `NONE`.
    maxima = np.full(count + 1, least, values.dtype)
    np.maximum.at(maxima, places, values)
    return maxima[:count]
