"""What is usual in the stream, for terms and for pairs, in a fixed amount of memory."""

import math

import numpy as np

from event_detection.arrays import Floats, Ints, Tables, to_numpy, to_table
from event_detection.detectors.stories.keys import scrambled

HALF_LIFE_DAYS = 14
# Snippets of which nothing is known are taken to precede a new stream. They halve with each of its days.
HEAD_START = 600.0
CELL_BITS = 20
FORGOTTEN = 1e-3


class Sketch:
    """A count-min sketch of sums by key: a key adds to two cells, and is read from the less disturbed one."""

    def __init__(self) -> None:
        self.cells = np.zeros(1 << CELL_BITS, np.float32)

    def add(self, keys: Ints, amounts: Floats | Ints) -> None:
        for cells in self._cells_of(keys):
            np.add.at(self.cells, cells, amounts.astype(np.float32))

    def read(self, keys: Ints) -> Floats:
        first, second = self._cells_of(keys)
        return np.minimum(self.cells[first], self.cells[second]).astype(np.float64)

    def fade(self, factor: float) -> None:
        self.cells *= factor
        self.cells *= self.cells >= FORGOTTEN

    def _cells_of(self, keys: Ints) -> tuple[Ints, Ints]:
        mixed, mask = scrambled(keys), len(self.cells) - 1
        return mixed >> 64 - CELL_BITS & mask, mixed >> 64 - 2 * CELL_BITS & mask


class History:
    """Fading means over the stream so far."""

    def __init__(self) -> None:
        self.snippets = self.horizons = self._weight = 0.0
        self.head_start = HEAD_START
        self._day = 0
        self._sketches = {"terms": Sketch(), "pairs": Sketch()}

    def add(
        self, day: int, snippets: int, horizons: float, terms: Ints, shares: Floats, pairs: Ints, texts: Ints
    ) -> None:
        """Take in a window, whose snippets make up this many `horizons`.

        `shares` of the present horizon hold the `terms`, and `texts` of the window itself hold the `pairs`.
        """
        if self.snippets and day > self._day:
            self._fade(day - self._day)
        self._day = day
        self.snippets += snippets
        self.horizons += horizons
        self._weight += math.sqrt(snippets)
        # A burst hardly moves a mean of roots in which busy windows weigh little more than others. An event's own
        # words thus stay rare while it lasts.
        self._sketches["terms"].add(terms, np.sqrt(snippets * shares))
        self._sketches["pairs"].add(pairs, texts)

    def usual_shares(self, terms: Ints) -> Floats:
        shares: Floats = np.minimum(self._sketches["terms"].read(terms) / self._weight, 1) ** 2
        return shares

    def texts_ever(self, pairs: Ints) -> Floats:
        return self._sketches["pairs"].read(pairs)

    def expected_texts(self, pairs: Ints, holders: Ints, horizon: int) -> Floats:
        """How many texts of a horizon would hold each pair, going by the time before it. `holders` are its own."""
        earlier = np.maximum(self.texts_ever(pairs) - holders, 0)
        expected: Floats = earlier * horizon / max(self.snippets - horizon, horizon)
        return expected

    def save(self) -> Tables:
        tables = {"clock": to_table(**{name: np.array([each]) for name, each in self._clock().items()})}
        for name, sketch in self._sketches.items():
            used = np.flatnonzero(sketch.cells != 0)
            tables[f"usual_{name}"] = to_table(cell=used.astype(np.int32), amount=sketch.cells[used])
        return tables

    def load(self, state: Tables) -> None:
        vars(self).update(state["clock"].to_pylist()[0])
        for name, sketch in self._sketches.items():
            sketch.cells[:] = 0
            sketch.cells[to_numpy(state[f"usual_{name}"]["cell"])] = to_numpy(state[f"usual_{name}"]["amount"])

    def _fade(self, days: int) -> None:
        factor = 0.5 ** (days / HALF_LIFE_DAYS)
        self.head_start /= 2
        if self.snippets * factor < 1:
            # After a stray early snippet, or a long silence, the stream starts afresh.
            factor, self.head_start = 0, HEAD_START
        self.snippets *= factor
        self.horizons *= factor
        self._weight *= factor
        for sketch in self._sketches.values():
            sketch.fade(factor)

    def _clock(self) -> dict[str, float]:
        return {name: each for name, each in vars(self).items() if name != "_sketches"}
