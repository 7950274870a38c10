"""Who is in which open event: follows joins, leaves, merges and closings, and counts as it goes."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from event_detection.arrays import Bools, Ints, halves, pair_keys, starts_run, to_arrow, to_lists, to_numpy, to_table
from event_detection.detectors.contract import Findings
from event_detection.numbering import number, number_hashes, places_in

# What can happen to an event, in the order that holds within a window.
MERGE, LEAVE, JOIN, GAIN, SIGHTING = range(5)
# Carried members count as having joined in this window.
BEFORE_ALL = -(1 << 31)


@dataclass(slots=True)
class Event:
    """Most snippets join once and stay, so a count will do. Only those that leave or come twice are named."""

    size: int = 0
    # Each with the number of snippets that it stands for (see `Members.carried`).
    named: dict[int, int] = field(default_factory=dict)
    merged: list[int] = field(default_factory=list)

    def absorb(self, key: int, other: "Event") -> None:
        if len(other.named) > len(self.named):
            self.named, other.named = other.named, self.named
        self.size += other.size - sum(self.named.get(snippet, 0) for snippet in other.named)
        self.named |= other.named
        self.merged += [key, *other.merged]


class Moves(NamedTuple):
    """Snippets that join or leave."""

    window: Ints
    kind: Ints
    event: Ints
    snippet: Ints
    weight: Ints


class Ledger:
    """The events at the end of a span. In here, events and snippets go by their places in sorted order."""

    def __init__(self, events: pa.Table, members: pa.Table, findings: Findings) -> None:
        """`events` and `members` were carried into the span."""
        self._findings = findings
        merges, sightings = findings.merges, findings.sightings
        # Every event is carried in, or sighted when it is born.
        self._keys = np.union1d(to_numpy(events["event"]), to_numpy(sightings["event"]))
        self._events = [Event() for _ in self._keys]
        for event, merged in zip(self._places(events["event"]), events["merged"].to_pylist(), strict=True):
            self._events[event].merged = merged
        self._merges = to_numpy(merges["window_no"]), self._places(merges["event"]), self._places(merges["survivor"])
        heirs = self._heirs()
        self._lasts = heirs == np.arange(len(heirs))
        self.lasting_keys = self._keys[self._lasts]

        self.snippet_ids, moves = self._moves(members)
        # A tie is a snippet with the event that its moves end up in.
        ties = pair_keys(heirs[moves.event], moves.snippet)
        ordered = np.sort(ties)
        is_first = starts_run(ordered)
        contested = np.append(ordered[~is_first], ties[moves.kind == LEAVE])
        self.sightings = self._follow(moves, is_named=_among(ties, contested))

        named = (event << 32 | snippet for event in self._lasting() for snippet in self._events[event].named)
        ended = np.setdiff1d(contested, _integers(named))
        self._ties = ordered[is_first & ~_among(ordered, ended)]

    def table(self) -> pa.Table:
        """The events that were not merged away."""
        events, closings = [self._events[event] for event in self._lasting()], self._findings.closings
        closed_in = np.full(len(self._keys), BEFORE_ALL)
        closed_in[self._places(closings["event"])] = to_numpy(closings["window_no"])
        merged = _integers(chain.from_iterable(event.merged for event in events))
        return to_table(
            event=self.lasting_keys,
            snippets=_integers(event.size for event in events),
            merged=to_lists(_integers(len(event.merged) for event in events), to_arrow(merged)),
            is_closed=closed_in[self._lasts] != BEFORE_ALL,
            closed_in=closed_in[self._lasts],
        )

    def members(self) -> tuple[Ints, Ints]:
        """Each member's row of `table`, and its snippet. Sorted by both."""
        events, snippets = halves(self._ties)
        return (np.cumsum(self._lasts) - 1)[events], snippets

    def _places(self, keys: pa.ChunkedArray) -> Ints:
        return places_in(keys, to_arrow(self._keys))

    def _lasting(self) -> list[int]:
        return list(np.flatnonzero(self._lasts).tolist())

    def _heirs(self) -> Ints:
        """For each event, the one that has its snippets in the end."""
        heirs = np.arange(len(self._keys))
        for _, event, survivor in sorted(zip(*self._merges, strict=True), reverse=True):
            heirs[event] = heirs[survivor]
        return heirs

    def _moves(self, members: pa.Table) -> tuple[Ints, Moves]:
        tables = members, self._findings.joins, self._findings.leaves
        ids, snippets = number_hashes(np.concatenate([to_numpy(each["snippet_id"]) for each in tables]))
        windows = np.full(len(members), BEFORE_ALL), *(to_numpy(each["window_no"]) for each in tables[1:])
        return ids, Moves(
            window=np.concatenate(windows),
            kind=np.repeat([JOIN, JOIN, LEAVE], list(map(len, tables))),
            event=np.concatenate([self._places(each["event"]) for each in tables]),
            snippet=snippets,
            weight=np.pad(to_numpy(members["folded"]), (0, len(snippets) - len(members))) + 1,
        )

    def _follow(self, moves: Moves, is_named: Bools) -> pa.Table:
        """Returns the sightings, each with the event's new and total snippets in that window."""
        sightings, (merge_windows, merged, survivors) = self._findings.sightings, self._merges
        seen = to_numpy(sightings["window_no"]), self._places(sightings["event"])
        groups, group_of_move = number(pair_keys(moves.window, moves.event))
        gain_windows, gainers = halves(groups)
        gains = np.bincount(group_of_move, moves.weight * ~is_named, len(groups)).astype(np.int64)
        changes = [
            [each[is_named] for each in moves],
            np.broadcast_arrays(merge_windows, MERGE, merged, survivors, 0),
            np.broadcast_arrays(gain_windows, GAIN, gainers, 0, gains),
            np.broadcast_arrays(seen[0], SIGHTING, seen[1], np.arange(len(sightings)), 0),
        ]
        windows, *columns = np.hstack(changes)
        order = np.lexsort((columns[0], windows))

        totals = [0] * len(sightings)
        for kind, place, other, weight in zip(*(each[order].tolist() for each in columns), strict=True):
            event = self._events[place]
            if kind == SIGHTING:
                totals[other] = event.size
            elif kind == GAIN:
                event.size += weight
            elif kind == JOIN:
                event.size += weight - event.named.get(other, 0)
                event.named[other] = weight
            elif kind == LEAVE:
                event.size -= event.named.pop(other, 0)
            else:
                self._events[other].absorb(int(self._keys[place]), event)

        joins = np.append(np.bincount(group_of_move[moves.kind == JOIN], minlength=len(groups)), 0)
        new = joins[places_in(to_arrow(pair_keys(*seen)), to_arrow(groups))]
        sightings = sightings.append_column("new_snippets", to_arrow(new))
        return sightings.append_column("total_snippets", to_arrow(_integers(totals)))


def _integers(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.int64)


def _among(values: Ints, listed: Ints) -> Bools:
    return places_in(to_arrow(values), to_arrow(listed)) >= 0
