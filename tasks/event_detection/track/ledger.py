"""Who is in which open event: follows joins, leaves, merges and closings, and counts as it goes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
import pyarrow as pa

from event_detection.arrays import Ints, to_arrow, to_lists, to_numpy, to_table
from event_detection.detectors.contract import Findings


@dataclass(slots=True)
class Event:
    snippets: set[int] = field(default_factory=set)
    # A snippet here stands for this many others too (see `Members.carried`).
    folded: dict[int, int] = field(default_factory=dict)
    merged: list[int] = field(default_factory=list)
    closed_in: int | None = None

    def size(self) -> int:
        return len(self.snippets) + sum(self.folded.values())

    def absorb(self, key: int, other: "Event") -> None:
        if len(other.snippets) > len(self.snippets):
            self.snippets, other.snippets = other.snippets, self.snippets
        self.snippets |= other.snippets
        self.folded |= other.folded
        self.merged += [key, *other.merged]


class Ledger:
    def __init__(self, events: pa.Table | None = None, members: pa.Table | None = None) -> None:
        self.events: defaultdict[int, Event] = defaultdict(Event)
        if events is None or members is None:
            return
        for key, merged in zip(events["event"].to_pylist(), events["merged"].to_pylist(), strict=True):
            self.events[key].merged = merged
        keys, snippets, folded = (to_numpy(members[name]) for name in ("event", "snippet_id", "folded"))
        for _, key, group in _groups(np.zeros_like(keys), keys, snippets):
            self.events[key].snippets = set(group)
        for row in np.flatnonzero(folded):
            self.events[int(keys[row])].folded[int(snippets[row])] = int(folded[row])

    def apply(self, findings: Findings) -> pa.Table:
        """Returns the sightings, each with the event's new and total snippets in that window."""
        sightings = findings.sightings
        totals, gains = [0] * len(sightings), [0] * len(sightings)
        merges, leaves, joins, seen, closings = (
            _by_window(table["window_no"], table["event"], values)
            for table, values in (
                (findings.merges, to_numpy(findings.merges["survivor"])),
                (findings.leaves, to_numpy(findings.leaves["snippet_id"])),
                (findings.joins, to_numpy(findings.joins["snippet_id"])),
                (sightings, np.arange(len(sightings))),
                (findings.closings, np.arange(len(findings.closings))),
            )
        )
        events = self.events
        for window in sorted({*merges, *leaves, *joins, *seen, *closings}):
            for key, (survivor,) in merges[window].items():
                events[survivor].absorb(key, events.pop(key))
            for key, snippets in leaves[window].items():
                events[key].snippets.difference_update(snippets)
            gained = joins[window]
            for key, snippets in gained.items():
                events[key].snippets.update(snippets)
            for key, (row,) in seen[window].items():
                totals[row], gains[row] = events[key].size(), len(gained.get(key, ()))
            for key in closings[window]:
                events[key].closed_in = window
        for name, counts in (("new_snippets", gains), ("total_snippets", totals)):
            sightings = sightings.append_column(name, to_arrow(np.array(counts, np.int64)))
        return sightings

    def table(self) -> pa.Table:
        events = list(self.events.values())
        merged = _integers(chain.from_iterable(event.merged for event in events))
        return to_table(
            event=_integers(iter(self.events)),
            snippets=_integers(event.size() for event in events),
            merged=to_lists(_integers(len(event.merged) for event in events), to_arrow(merged)),
            is_closed=np.array([event.closed_in is not None for event in events], bool),
            closed_in=_integers(event.closed_in or 0 for event in events),
        )

    def members(self) -> tuple[Ints, Ints, Ints]:
        """The events' keys, how many snippets each lists, and those."""
        snippets = [event.snippets for event in self.events.values()]
        return _integers(iter(self.events)), _integers(map(len, snippets)), _integers(chain.from_iterable(snippets))


def _integers(values: Iterator[int]) -> Ints:
    return np.fromiter(values, np.int64)


def _groups(windows: Ints, keys: Ints, values: Ints) -> Iterator[tuple[int, int, list[int]]]:
    order = np.lexsort((keys, windows))
    windows, keys, ordered = windows[order], keys[order], values[order].tolist()
    starts = np.flatnonzero(np.diff(windows, prepend=windows[:1] - 1) | np.diff(keys, prepend=keys[:1]))
    bounds = [*starts.tolist(), len(ordered)]
    groups = map(ordered.__getitem__, map(slice, bounds, bounds[1:]))
    return zip(windows[starts].tolist(), keys[starts].tolist(), groups, strict=True)


def _by_window(windows: pa.ChunkedArray, keys: pa.ChunkedArray, values: Ints) -> defaultdict[int, dict[int, list[int]]]:
    grouped: defaultdict[int, dict[int, list[int]]] = defaultdict(dict)
    for window, key, group in _groups(to_numpy(windows), to_numpy(keys), values):
        grouped[window][key] = group
    return grouped
