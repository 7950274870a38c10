"""Keeps an event's key while its boxes come, go and regroup."""

from dataclasses import dataclass

import numpy as np

from event_detection.arrays import Ints
from event_detection.detectors.contract import EVENTS_PER_WINDOW

NO_EVENT = np.iinfo(np.int64).max


@dataclass(frozen=True)
class Succession:
    # The event of each open box.
    events: Ints
    merged: Ints
    survivors: Ints
    closed: Ints


def succeed(window: int, live_events: Ints, previous: Ints, groups: Ints, sizes: Ints) -> Succession:
    """An event passes to the group that holds its largest box. Where several meet, the oldest survives.

    `previous`, `groups` and `sizes` describe the open boxes, in the order of their pairs.
    """
    _, groups = np.unique(groups, return_inverse=True)
    tracked = np.flatnonzero(previous != NO_EVENT)
    largest_first = tracked[np.argsort(-sizes[tracked], kind="stable")]
    lasting, firsts = np.unique(previous[largest_first], return_index=True)
    heirs = groups[largest_first[firsts]]

    keys = np.full(groups.max(initial=-1) + 1, NO_EVENT)
    np.minimum.at(keys, heirs, lasting)
    newborn = np.flatnonzero(keys == NO_EVENT)
    keys[newborn] = window * EVENTS_PER_WINDOW + np.arange(len(newborn))
    lost = keys[heirs] != lasting
    closed = np.delete(live_events, live_events.searchsorted(lasting))
    return Succession(keys[groups], lasting[lost], keys[heirs][lost], closed)
