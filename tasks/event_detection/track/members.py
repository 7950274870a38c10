"""The members of a span's events: their extents, their samples, and the few that the next span needs."""

import numpy as np
import pyarrow as pa

from event_detection.arrays import Bools, Ints, offsets_of, starts_run, to_table
from event_detection.numbering import number
from event_detection.track.ledger import Ledger

# An event is described from its snippets with the smallest ids. Ids are hashes, so that is a fair sample,
# and the sample of two merged events can be drawn from theirs.
SAMPLE_SIZE = 24

_NEVER = np.iinfo(np.int64)


class Members:
    """A row for each snippet of each event, sorted by both. Those before `settled` can no longer leave."""

    def __init__(self, ledger: Ledger, times: Ints, folded: Ints, settled: int) -> None:
        """Each of the ledger's snippets has a time, and a number of others that are folded into it."""
        self.keys, self.snippet_ids = ledger.lasting_keys, ledger.snippet_ids
        self.events, self.snippets = ledger.members()
        self._snippet_times, self._folded = times, folded
        self.times = self._snippet_times[self.snippets]
        self._firsts = offsets_of(np.bincount(self.events))[self.events]
        self._is_settled = self.times < settled

    def extents(self) -> tuple[Ints, Ints]:
        """Each event's first and last time."""
        return self._extents(slice(None))

    def sample(self, is_described: Bools) -> Ints:
        """The rows that describe these events, by event, time and id."""
        rows = np.flatnonzero((np.arange(len(self.events)) - self._firsts < SAMPLE_SIZE) & is_described[self.events])
        return rows[np.lexsort((self.times[rows], self.events[rows]))]

    def settled_sample(self, is_open: Bools) -> Bools:
        """The rows that later samples of these events must be able to draw on."""
        before = offsets_of(self._is_settled)
        kept: Bools = self._is_settled & (before[:-1] - before[self._firsts] < SAMPLE_SIZE) & is_open[self.events]
        return kept

    def carried(self, is_open: Bools, settled_sample: Bools) -> pa.Table:
        """The members of these events, for the next span.

        So that a long event costs no more than a short one, settled snippets that are in the same events fold into
        one, unless they are in a sample or hold an event's first or last time.
        """
        is_needed = settled_sample | ~self._is_settled
        for times in self._extents(self._is_settled):
            rows = np.flatnonzero(self.times == times[self.events])
            is_needed[rows[starts_run(self.events[rows])]] = True
        rows = np.flatnonzero(is_open[self.events])
        events, snippets = self.events[rows], self.snippets[rows]
        is_kept = np.zeros(len(self.snippet_ids), bool)
        is_kept[snippets[is_needed[rows]]] = True

        # Snippets in the same events have the same sum of salts.
        salts = np.random.default_rng(0).integers(_NEVER.min, _NEVER.max, len(self.keys))
        event_sets = np.zeros(len(is_kept), np.int64)
        np.add.at(event_sets, snippets, salts[events])
        spare = np.flatnonzero(~is_kept & (event_sets != 0))
        distinct, groups = number(event_sets[spare])
        heirs = np.zeros(len(distinct), np.int64)
        np.maximum.at(heirs, groups, spare)
        folded = self._folded.copy()
        folded[heirs] = np.bincount(groups, folded[spare] + 1) - 1
        is_kept[heirs] = True

        events, snippets = events[is_kept[snippets]], snippets[is_kept[snippets]]
        return to_table(
            event=self.keys[events],
            snippet_id=self.snippet_ids[snippets],
            time=self._snippet_times[snippets],
            folded=folded[snippets],
        )

    def _extents(self, counted: Bools | slice) -> tuple[Ints, Ints]:
        first, last = np.full(len(self.keys), _NEVER.max), np.full(len(self.keys), _NEVER.min)
        events, times = self.events[counted], self.times[counted]
        np.minimum.at(first, events, times)
        np.maximum.at(last, events, times)
        return first, last
