"""Carries events from window to window: a cluster resumes the live event that it resembles, or starts one."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np
import pyarrow as pa

from event_detection.arrays import to_arrow, to_lists, to_strings, to_table
from event_detection.detectors.contract import EVENTS_PER_WINDOW
from event_detection.detectors.segments.segmentation import readable

PROFILE_SEGMENTS = 20
KEYWORDS = 10
MIN_COSINE_TO_RESUME = 0.2


@dataclass(frozen=True)
class Profile:
    """What an event is about, from `first_window` up to `stop_window`."""

    event: int
    first_window: int
    stop_window: int
    # Its commonest bursty segments, commonest first, and how many of its clusters' snippets held each.
    weights: dict[str, int]

    @cached_property
    def length(self) -> float:
        return math.sqrt(sum(weight * weight for weight in self.weights.values()))

    def cosine(self, other: "Profile") -> float:
        shared = self.weights.keys() & other.weights.keys()
        return sum(self.weights[each] * other.weights[each] for each in shared) / (self.length * other.length)


class Events:
    """`live` has each open event's latest profile, oldest event first."""

    def __init__(self, keepalive: int, live: list[Profile]) -> None:
        self.keepalive = keepalive
        self.live = {profile.event: profile for profile in live}
        self.outdated: list[Profile] = []
        self.closed: list[Profile] = []

    def place(self, window: int, clusters: list[dict[str, int]]) -> list[int]:
        """The event of each cluster. A cluster may also resume an event that an earlier one of the list started."""
        self.close(window)
        events = []
        next_event = window * EVENTS_PER_WINDOW
        for weights in clusters:
            profile = Profile(next_event, window, window + self.keepalive + 1, _commonest(weights))
            related = [each for each in self.live.values() if not each.weights.keys().isdisjoint(profile.weights)]
            nearest = max(related, key=profile.cosine, default=None)
            if nearest and profile.cosine(nearest) >= MIN_COSINE_TO_RESUME:
                self.outdated.append(replace(nearest, stop_window=window))
                together = Counter(nearest.weights) + Counter(profile.weights)
                profile = replace(profile, event=nearest.event, weights=_commonest(together))
            else:
                next_event += 1
            self.live[profile.event] = profile
            events.append(profile.event)
        return events

    def close(self, window: int) -> None:
        """End the events whose time is up by `window`."""
        over = [event for event, profile in self.live.items() if profile.stop_window <= window]
        self.closed += map(self.live.pop, over)

    def profiles(self) -> list[Profile]:
        """All that have held at some time since this object was made."""
        return [*self.outdated, *self.closed, *self.live.values()]


def _commonest(weights: dict[str, int]) -> dict[str, int]:
    return dict(sorted(weights.items(), key=lambda each: (-each[1], each[0]))[:PROFILE_SEGMENTS])


def to_rows(profiles: list[Profile]) -> pa.Table:
    """A row for each profile, with its `segments`, their `weights` and its `keywords` as lists."""
    sizes = np.array([len(each.weights) for each in profiles], np.int64)
    keywords = [readable(text) for each in profiles for text in islice(each.weights, KEYWORDS)]
    return to_table(
        event=np.array([each.event for each in profiles], np.int64),
        first_window=np.array([each.first_window for each in profiles], np.int64),
        stop_window=np.array([each.stop_window for each in profiles], np.int64),
        segments=to_lists(sizes, to_strings([text for each in profiles for text in each.weights])),
        weights=to_lists(sizes, to_arrow(np.array([n for each in profiles for n in each.weights.values()], np.int64))),
        length=np.array([each.length for each in profiles], float),
        keywords=to_lists(np.minimum(sizes, KEYWORDS), to_strings(keywords)),
    )


def from_rows(table: pa.Table) -> list[Profile]:
    columns = table.select(["event", "first_window", "stop_window", "segments", "weights"]).to_pydict()
    return [
        Profile(event, first_window, stop_window, dict(zip(segments, weights, strict=True)))
        for event, first_window, stop_window, segments, weights in zip(*columns.values(), strict=True)
    ]
