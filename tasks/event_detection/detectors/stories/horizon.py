"""The horizon: the latest snippets, which every window looks at afresh. It makes short windows as good as long ones."""

from dataclasses import dataclass, fields, replace
from itertools import pairwise

import numpy as np

from event_detection.arrays import Floats, Ints, Tables, offsets_of, to_table
from event_detection.detectors.stories.sparse import columns_of

# Past this many snippets, the horizon ends early: a busy stream needs less time to show an event.
CAPACITY = 10_000
# The texts that an event needs grow with the root of the horizon's size, as chance coincidences do.
SNIPPETS_PER_SQUARED_SUPPORT = 600


@dataclass(frozen=True)
class Scale:
    """The thresholds that follow a stream's volume."""

    min_snippets: int
    horizon_windows: int

    def support(self, snippets: Ints | int) -> Ints:
        """How many different texts make a pair significant, in a horizon of this many snippets."""
        return np.maximum(self.min_snippets, np.sqrt(snippets / SNIPPETS_PER_SQUARED_SUPPORT).astype(np.int64))

    def share(self, snippets: Ints | int) -> Floats:
        """How much of a full horizon a window of this many snippets makes up."""
        return np.clip(snippets / CAPACITY, 1 / self.horizon_windows, 1)

    def fewest_in_window(self, snippets: Ints) -> Ints:
        """A pair is worth counting in a window that holds its share of the support needed over the horizon."""
        return np.maximum((self.support(snippets) * self.share(snippets)).astype(np.int64), 1)


@dataclass(frozen=True)
class Snippets:
    """Snippets in order of time. All but `words` have an entry for each."""

    window_no: Ints
    snippet_id: Ints
    time: Ints
    # Copies share a `text`, and the snippets of one account a `voice`.
    text: Ints
    voice: Ints
    # The place of its event among the open ones, or `NONE`.
    event: Ints
    length: Ints
    # The words of all snippets, end to end. A snippet has one for each of its terms, sorted.
    words: Ints

    @classmethod
    def empty(cls) -> "Snippets":
        return cls(*(np.zeros(0, np.int64) for _ in fields(cls)))

    @classmethod
    def load(cls, state: Tables) -> "Snippets":
        return cls(**columns_of(state["snippets"]), **columns_of(state["words"]))

    def save(self) -> Tables:
        return {"snippets": to_table(**self._columns()), "words": to_table(words=self.words)}

    def __len__(self) -> int:
        return len(self.length)

    def __add__(self, later: "Snippets") -> "Snippets":
        return Snippets(**{name: np.concatenate([each, getattr(later, name)]) for name, each in vars(self).items()})

    def cut(self, *rows: int) -> list["Snippets"]:
        """The parts before, between and after these rows."""
        bounds, offsets = [0, *rows, len(self)], offsets_of(self.length)
        return [
            Snippets(
                **{name: each[start:stop] for name, each in self._columns().items()},
                words=self.words[offsets[start] : offsets[stop]],
            )
            for start, stop in pairwise(bounds)
        ]

    def in_events(self, event: Ints) -> "Snippets":
        return replace(self, event=event)

    def _columns(self) -> dict[str, Ints]:
        return {name: each for name, each in vars(self).items() if name != "words"}
