"""Turns a detector's findings into a record of each span, and remembers what the open events need."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import Ints, Tables, empty_table, positions_in, rows_at, to_arrow, to_numpy, to_table
from event_detection.detectors.contract import Findings
from event_detection.numbering import number
from event_detection.store.writer import Store
from event_detection.track.ledger import Ledger
from event_detection.track.members import Members
from event_detection.track.record import Record
from event_detection.windows import Grid

_INT, _TEXT, _TEXTS = pa.int64(), pa.string(), pa.list_(pa.string())
_NO_STATE = {
    "events": empty_table(
        event=_INT, merged=pa.list_(_INT), window_no=_INT, keywords=_TEXTS, score=pa.float64(), peak=_INT
    ),
    "members": empty_table(event=_INT, snippet_id=_INT, time=_INT, folded=_INT),
    "texts": empty_table(snippet_id=_INT, time=_INT, content=_TEXT, author=_TEXT, tags=_TEXTS),
}


class Recorder:
    """It only reads the store, so it can run ahead of what is committed."""

    def __init__(self, store: Store, grid: Grid, reach: int, state: Tables) -> None:
        self.store = store
        self.db = store.db.for_thread()
        self.grid = grid
        self.reach = reach
        self.state = state or _NO_STATE

    def record(self, batch: pa.Table, findings: Findings, span: range, *, is_last: bool) -> Record:
        """Open events get samples only in a run's last span, since the next would outdate their descriptions."""
        state = self.state
        ledger = Ledger(state["events"], state["members"], findings)

        batch_rows = _rows_with(ledger.snippet_ids, batch)
        arrived = batch.select(["snippet_id", "time"]).append_column("folded", to_arrow(np.zeros(len(batch), int)))
        found = self._look_up(ledger.snippet_ids, batch_rows, arrived, state["members"], "track/earlier_times", span)
        timed = found.take(to_arrow(_order_of_ids(found)))

        events = ledger.table()
        members = Members(
            ledger,
            to_numpy(timed["time"]),
            to_numpy(timed["folded"]),
            settled=self.grid.start_of(span.stop - self.reach),
        )
        for name, times in zip(("first_time", "last_time"), members.extents(), strict=True):
            events = events.append_column(name, to_arrow(times))
        is_open = to_numpy(events["is_closed"].cast(pa.int8())) == 0
        events = _with_telling_sightings(events, state["events"], ledger.sightings)

        sample, settled_sample = members.sample(~is_open | is_last), members.settled_sample(is_open)
        kept = np.flatnonzero(np.bincount(members.snippets[settled_sample]))
        wanted, places = number(np.append(members.snippets[sample], kept))
        ids, arrived = members.snippet_ids[wanted], batch.select(state["texts"].column_names)
        found = self._look_up(ids, batch_rows[wanted], arrived, state["texts"], "track/earlier_texts", span)
        texts = found.take(to_arrow(_order_of_ids(found).take(places)))
        self.state = {
            "events": events.filter(pc.invert(events["is_closed"])).select(state["events"].column_names),
            "members": members.carried(is_open, settled_sample),
            "texts": texts[len(sample) :],
        }
        samples = texts[: len(sample)].add_column(0, "event", to_arrow(members.keys[members.events[sample]]))
        return Record(span, findings, ledger.sightings, events, samples)

    def _look_up(
        self, ids: Ints, batch_rows: Ints, batch: pa.Table, carried: pa.Table, query: str, span: range
    ) -> pa.Table:
        """A row for each of the sorted ids, in any order. The query reads those in neither table, within reach."""
        older = ids[batch_rows < 0]
        carried_rows = _rows_with(older, carried)
        found = [
            table.select(batch.column_names).take(to_arrow(rows[rows >= 0]))
            for table, rows in ((batch, batch_rows), (carried, carried_rows))
        ]
        if len(missing := older[carried_rows < 0]):
            start, stop = self.grid.start_of(span.start - self.reach), self.grid.start_of(span.start)
            self.store.expose("snippets", start, stop, self.db)
            found.append(self.db.table(query, wanted=to_table(snippet_id=missing), start=start, stop=stop))
        return pa.concat_tables(found, promote_options="permissive")


def _order_of_ids(found: pa.Table) -> Ints:
    """They come in a few sorted runs, which the stable sort profits from."""
    return np.argsort(to_numpy(found["snippet_id"]), kind="stable")


def _rows_with(ids: Ints, table: pa.Table) -> Ints:
    """For each of the sorted ids, a row of the table with that snippet, or -1."""
    return rows_at(positions_in(ids, to_numpy(table["snippet_id"])), len(ids))


def _with_telling_sightings(events: pa.Table, carried: pa.Table, sightings: pa.Table) -> pa.Table:
    """Adds the sighting that describes each event: the last, or the busiest if the detector gives no scores."""
    peaks = to_numpy(sightings["new_snippets"]) * to_numpy(pc.is_null(sightings["score"]).cast(pa.int8()))
    columns = ["event", "window_no", "keywords", "score", "peak"]
    seen = sightings.append_column("peak", to_arrow(peaks)).select(columns).cast(carried.select(columns).schema)
    seen = pa.concat_tables([carried.select(columns), seen])
    keys = to_numpy(seen["event"])
    order = np.lexsort((-to_numpy(seen["window_no"]), -to_numpy(seen["peak"]), keys))
    telling = seen.take(to_arrow(order[keys[order].searchsorted(to_numpy(events["event"]))]))
    return pa.table({name: table[name] for table in (events, telling) for name in table.column_names})
