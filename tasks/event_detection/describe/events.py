"""Everything that is said about an event, from its sample."""

import numpy as np
import pyarrow as pa

from event_detection.arrays import empty_table, in_one_piece, to_lists, to_numpy, to_table
from event_detection.describe.summaries import rank_samples
from event_detection.places.events import locate_events
from event_detection.settings.settings import Settings
from event_detection.tags.events import tag_events
from event_detection.tags.past import History

_INT, _TEXT, _REAL = pa.int64(), pa.string(), pa.float64()
NO_PLACES = empty_table(
    event=_INT, name=_TEXT, geonameid=_INT, lat=_REAL, lon=_REAL, country=_TEXT, is_main=pa.bool_(), confidence=_REAL
)


def describe_events(settings: Settings, history: History, samples: pa.Table) -> pa.Table:
    """A row for each `event`, with lists of its `examples` and `lines`, both best first, its `places` and `tags`."""
    ranked, lines = rank_samples(samples)
    places = locate_events(ranked, settings.places) if settings.places.enabled and len(ranked) else NO_PLACES
    events = np.unique(to_numpy(ranked["event"]))

    def by_event(table: pa.Table, column: str | None = None) -> pa.Array:
        values = table[column] if column else table.drop_columns("event").to_struct_array()
        sizes = np.bincount(events.searchsorted(to_numpy(table["event"])), minlength=len(events))
        return to_lists(sizes, in_one_piece(values))

    return to_table(
        event=events,
        examples=by_event(ranked, "snippet_id"),
        lines=by_event(lines, "line"),
        places=by_event(places),
        tags=by_event(tag_events(ranked, settings.tags, history)),
    )
