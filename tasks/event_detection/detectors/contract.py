"""What a detector is given, and what it must deliver.

The pipeline cuts history into batches of whole windows, anywhere, and may stop and resume between any two.
A detector's findings must not depend on the cuts, and a window's findings on nothing after its end.

A *batch* is an Arrow table with the columns `window_no`, `snippet_id` and `time` (int64; microseconds), `content`,
`author` (text or null), `reposts`, `followers` (int64 or null), and `tags` and `mentions` (lists of text, or null).
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

import pyarrow as pa

from event_detection.arrays import Tables, empty_table
from event_detection.database import Database

# An event's key is `window_no * EVENTS_PER_WINDOW + n` for the n-th event born in a window, counted from 0.
# Smaller keys are thus older, and late data in one window renames no event of another.
EVENTS_PER_WINDOW = 1 << 24

_INT, _TEXT = pa.int64(), pa.string()


def _no_rows(**columns: pa.DataType) -> Callable[[], pa.Table]:
    return lambda: empty_table(window_no=_INT, **columns)


@dataclass(frozen=True)
class Findings:
    """What happened in a span of windows. Within a window, merges apply first, then leaves, joins and closings."""

    # The significant or tracked pairs.
    pair_counts: pa.Table = field(default_factory=_no_rows(word_a=_TEXT, word_b=_TEXT, snippets=_INT))
    # The live boxes.
    boxes: pa.Table = field(default_factory=_no_rows(word_a=_TEXT, word_b=_TEXT, event=_INT))
    # The events that a window reports, which include every event that is born or gains snippets there. Keywords come
    # best first. An event's last sighting describes it, unless the score is null: then events rank by their size,
    # and take their keywords from their busiest window.
    sightings: pa.Table = field(default_factory=_no_rows(event=_INT, keywords=pa.list_(_TEXT), score=pa.float64()))
    # `event` ends, and its snippets and id pass to one that outlives the window's merges.
    merges: pa.Table = field(default_factory=_no_rows(event=_INT, survivor=_INT))
    # A snippet is taken back, for instance to join a better event.
    leaves: pa.Table = field(default_factory=_no_rows(event=_INT, snippet_id=_INT))
    # A snippet joins. It may be in several events.
    joins: pa.Table = field(default_factory=_no_rows(event=_INT, snippet_id=_INT))
    # The event is over, and its key is never used again.
    closings: pa.Table = field(default_factory=_no_rows(event=_INT))


class Detector(Protocol):
    # How many windows after its own a snippet can still join or leave an event.
    reach: int
    # Whether a batch must be sorted by time and then id, which copies every text. If not, it comes as it is stored.
    needs_time_order: bool

    def count(self, db: Database, batch: pa.Table) -> Tables:
        """The work that needs no state. It may run ahead of `track`, on another thread or another machine."""

    def track(self, db: Database, batch: pa.Table, counts: Tables, span: range) -> Findings:
        """Advance through `span`, which starts where the last one stopped and holds every window of the batch.

        Empty windows count as time passing, but a span may hold millions: skip them once nothing is alive.
        """

    def save(self) -> Tables:
        """All that `track` remembers. Its size must not grow with the age of the stream."""

    def load(self, state: Tables) -> None:
        """Resume from what `save` returned, which has been through Parquet."""

    def explain_silence(self) -> str:
        """Why the windows tracked since `load` held no event, and what to try."""
