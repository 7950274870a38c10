"""Turns a detector's findings into the store's tables, and remembers what the open events need."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from event_detection.arrays import Ints, Tables, empty_table, in_one_piece, to_arrow, to_numpy, to_table
from event_detection.detectors.contract import EVENTS_PER_WINDOW, Findings
from event_detection.numbering import places_in
from event_detection.store.writer import Store
from event_detection.track.ledger import Ledger
from event_detection.track.members import Members
from event_detection.windows import Grid

# Takes the events' samples, and returns the tables that `sql/track/events.sql` joins to them.
Describer = Callable[[pa.Table], Tables]

_INT, _TEXT, _TEXTS = pa.int64(), pa.string(), pa.list_(pa.string())
_NO_STATE = {
    "events": empty_table(
        event=_INT, merged=pa.list_(_INT), window_no=_INT, keywords=_TEXTS, score=pa.float64(), peak=_INT
    ),
    "members": empty_table(event=_INT, snippet_id=_INT, time=_INT, folded=_INT),
    "texts": empty_table(snippet_id=_INT, time=_INT, content=_TEXT, author=_TEXT, tags=_TEXTS),
}


class Recorder:
    def __init__(self, store: Store, grid: Grid, reach: int, describe: Describer, state: Tables) -> None:
        self.store = store
        self.grid = grid
        self.reach = reach
        self.describe = describe
        self.state = state or _NO_STATE
        store.db.define("track/macros", size=grid.size, offset=grid.offset, events_per_window=EVENTS_PER_WINDOW)

    def record(self, batch: pa.Table, findings: Findings, span: range, *, is_last: bool) -> None:
        """Open events are described only after a run's last span, since the next would outdate them."""
        store, db, state = self.store, self.store.db, self.state
        ledger = Ledger(state["events"], state["members"])
        sightings = ledger.apply(findings)
        store.append("pair_counts", "track/pair_counts", pair_counts=findings.pair_counts)
        store.append("boxes", "track/boxes", boxes=findings.boxes)
        store.append("timeline", "track/timeline", sightings=sightings)
        store.append("memberships", "track/memberships", joins=findings.joins, leaves=findings.leaves)

        def times_and_folds(ids: Ints) -> tuple[Ints, Ints]:
            arrived = to_table(
                snippet_id=batch["snippet_id"], time=batch["time"], folded=np.zeros(len(batch), np.int64)
            )
            found = self._look_up(ids, [state["members"].drop_columns("event"), arrived], "track/earlier_times", span)
            return to_numpy(found["time"]), to_numpy(found["folded"])

        events = ledger.table()
        members = Members(*ledger.members(), times_and_folds, settled=self.grid.start_of(span.stop - self.reach))
        for name, times in zip(("first_time", "last_time"), members.extents(), strict=True):
            events = events.append_column(name, to_arrow(times))
        db.create("ledger", "track/ledger", found=events, carried=state["events"], sightings=sightings)

        is_open = to_numpy(events["is_closed"].cast(pa.int8())) == 0
        sample = members.sample(~is_open | is_last)
        kept = np.flatnonzero(np.bincount(members.snippets[members.settled_sample(is_open)]))
        known = [state["texts"], batch.select(state["texts"].column_names)]
        wanted = members.snippet_ids[np.append(members.snippets[sample], kept)]
        texts = self._look_up(wanted, known, "track/earlier_texts", span)
        samples = texts[: len(sample)].add_column(0, "event", to_arrow(members.keys[members.events[sample]]))

        db.create("described", "track/events", last_window=span.stop - 1, **self.describe(samples))
        store.append("closed_events", "track/events_by_state", closed=True)
        store.truncate("open_events", None)
        store.append("open_events", "track/events_by_state", closed=False)
        self.state = {
            "events": db.table("track/kept_events"),
            "members": members.carried(is_open),
            "texts": texts[len(sample) :],
        }

    def _look_up(self, ids: Ints, known: list[pa.Table], query: str, span: range) -> pa.Table:
        """A row for each snippet. The query reads those that are not known from the windows within reach."""
        table = pa.concat_tables(known, promote_options="permissive")
        rows = places_in(to_arrow(ids), in_one_piece(table["snippet_id"])).copy()
        if len(missing := ids[rows < 0]):
            start, stop = self.grid.start_of(span.start - self.reach), self.grid.start_of(span.start)
            self.store.expose("snippets", start, stop)
            earlier = self.store.db.table(query, wanted=to_table(snippet_id=missing), start=start, stop=stop)
            rows[rows < 0] = len(table) + places_in(to_arrow(missing), in_one_piece(earlier["snippet_id"]))
            table = pa.concat_tables([table, earlier], promote_options="permissive")
        return table.take(to_arrow(rows))
