"""What a recogniser delivers."""

from dataclasses import dataclass, fields
from enum import IntEnum

import numpy as np

from event_detection.arrays import Bools, Floats, Ints


class Wording(IntEnum):
    NAME = 0
    # Russian, Texans.
    DEMONYM = 1
    # The Bali of #PrayForBali.
    IN_HASHTAG = 2


@dataclass(frozen=True)
class Mentions:
    """Sorted by text and start. Offsets count characters."""

    text: Ints
    start: Ints
    end: Ints
    probability: Floats
    wording: Ints
    # Follows a word like `in` or `near`.
    locative: Bools

    def __getitem__(self, rows: Ints | Bools) -> "Mentions":
        return Mentions(*(getattr(self, field.name)[rows] for field in fields(self)))

    def __len__(self) -> int:
        return len(self.text)


def certain_mentions(spans: list[tuple[int, int, int]]) -> Mentions:
    """From sorted triples of text row, start and end."""
    text, start, end = np.array(spans, np.int64).reshape(-1, 3).T
    return Mentions(
        text, start, end, np.ones(len(spans)), np.full(len(spans), Wording.NAME), np.zeros(len(spans), bool)
    )
