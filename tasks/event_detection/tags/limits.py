"""Which rules are worth keeping."""

from dataclasses import dataclass
from math import ceil

from msgspec import Struct

from event_detection.errors import UserError


class MinCounts(Struct, frozen=True):
    """The texts that must back a rule of one word, of a phrase, and of several words anywhere in the text."""

    word: int
    phrase: int
    several: int


@dataclass(frozen=True)
class RuleLimits:
    # Without either, the least count grows with the number of texts and with the length of a rule.
    min_count: int | None = None
    min_support: float | None = None
    min_confidence: float = 0.04
    # Without it, up to three words, or fewer if the texts are so long that those would take long to count.
    max_words: int | None = None

    def __post_init__(self) -> None:
        if not (0 <= (self.min_support or 0) <= 1 and 0 <= self.min_confidence <= 1):
            raise UserError("Support and confidence are shares from 0 to 1, such as 0.05 for 5%.")
        if any(number is not None and number < 1 for number in (self.min_count, self.max_words)):
            raise UserError("The least count and the most words of a rule must be 1 or more.")

    def min_counts(self, texts: int) -> MinCounts:
        if self.min_count is None and self.min_support is None:
            word = ceil(texts / 100_000)
            return MinCounts(word, word + 1, max(3, ceil(texts / 5000)))
        # Rounded first, since 0.07 * 100 is a little more than 7.
        count = max(self.min_count or 1, ceil(round((self.min_support or 0) * texts, 6)))
        return MinCounts(count, count, count)
