"""Turns a detector's findings into the store's tables, and remembers what the open events need."""

from collections.abc import Callable

import pyarrow as pa

from event_detection.arrays import Tables, empty_table
from event_detection.detectors.contract import EVENTS_PER_WINDOW, Findings
from event_detection.store.writer import Store
from event_detection.track.ledger import Ledger
from event_detection.windows import Grid

# An event is described from its snippets with the smallest ids. Ids are hashes, so that is a fair sample,
# and the sample of two merged events can be drawn from theirs.
SAMPLE_SIZE = 24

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

    def record(self, findings: Findings, span: range, *, is_last: bool) -> None:
        """Open events are described only after a run's last span, since the next would outdate them."""
        store, db, state = self.store, self.store.db, self.state
        ledger = Ledger(state["events"], state["members"])
        sightings = ledger.apply(findings)
        events, members = ledger.tables()
        store.append("pair_counts", "track/pair_counts", pair_counts=findings.pair_counts)
        store.append("boxes", "track/boxes", boxes=findings.boxes)
        store.append("timeline", "track/timeline", sightings=sightings)
        store.append("memberships", "track/memberships", joins=findings.joins, leaves=findings.leaves)

        start, stop = self.grid.start_of(span.start - self.reach), self.grid.start_of(span.stop)
        recent = {"start": start, "stop": stop}
        settled = self.grid.start_of(span.stop - self.reach)
        store.expose("snippets", start, stop)
        db.create("members", "track/members", found=members, carried=state["members"], **recent)
        db.create(
            "ledger",
            "track/ledger",
            found=events,
            carried=state["events"],
            sightings=sightings,
            k=SAMPLE_SIZE,
            settled=settled,
        )
        db.create("texts", "track/sampled_texts", carried=state["texts"], is_last=is_last, **recent)

        descriptions = self.describe(db.table("track/samples", is_last=is_last))
        db.create("described", "track/events", last_window=span.stop - 1, **descriptions)
        store.append("closed_events", "track/events_by_state", closed=True)
        store.truncate("open_events", None)
        store.append("open_events", "track/events_by_state", closed=False)
        self.state = {
            "events": db.table("track/kept_events"),
            "members": db.table("track/kept_members", settled=settled),
            "texts": db.table("track/kept_texts"),
        }
