"""The grid that cuts time into windows."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)
SECOND = 1_000_000
HOUR = 3600 * SECOND
DAY = 24 * HOUR
# Earlier than any snippet.
BEGINNING = -(2**62)


@dataclass(frozen=True)
class Grid:
    """Half-open windows, numbered from the one that starts at the UNIX epoch plus `offset`. Times are microseconds."""

    size: int
    offset: int = 0

    def window_of(self, time: int) -> int:
        return (time - self.offset) // self.size

    def start_of(self, window: int) -> int:
        return window * self.size + self.offset

    def windows_in(self, duration: int) -> int:
        """How many windows it takes to cover a duration."""
        return -(-duration // self.size)


def to_micros(moment: datetime) -> int:
    """A moment without a zone is taken as UTC."""
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - EPOCH) // MICROSECOND


def to_datetime(micros: int) -> datetime:
    return EPOCH + micros * MICROSECOND


def cut(sizes: Iterable[tuple[int, int]], most: int) -> Iterator[tuple[int, int, int]]:
    """Groups consecutive (key, size) rows into (first key, last key, size), no larger than `most` or one row."""
    group = None
    for key, size in sizes:
        if group and group[2] + size > most:
            yield group
            group = None
        group = (group[0], key, group[2] + size) if group else (key, key, size)
    if group:
        yield group


def cut_evenly(sizes: Sequence[tuple[int, int]], most: int) -> Iterator[tuple[int, int, int]]:
    """As `cut`, into as many groups, but with the lowest limit that allows it."""
    groups = len(list(cut(sizes, most)))
    return cut(sizes, bisect_left(range(most), True, key=lambda limit: len(list(cut(sizes, limit))) <= groups))
