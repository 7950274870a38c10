"""What a report holds: the volume of snippets and the best events of a span, within a size that a browser likes."""

from pathlib import Path

from msgspec import Raw, Struct

from event_detection.database import Database, connect
from event_detection.report.axis import axis_over
from event_detection.report.land import Land, land
from event_detection.settings.places import PlaceSettings
from event_detection.store.manifest import Snapshot, read_manifest
from event_detection.store.views import create_views, under
from event_detection.windows import BEGINNING, DAY, HOUR, SECOND

MOST_EVENTS = 5000
MOST_BYTES = 9_000_000
EVIDENCE_LIMITS = {"most_snippets": 30_000, "most_per_event": 500, "most_bytes": 5_000_000, "longest": 1000}


class Contents(Struct):
    """The page's data. Times are UNIX seconds."""

    start: int = 0
    step: int = 3600
    # Snippets in each step.
    volume: list[int] = []
    # The rows of `sql/report/events.sql`.
    events: list[Raw] = []
    # How many there are in the span, listed or not.
    total_events: int = 0
    strays: int = 0
    # Whether the store holds snippets outside the span.
    is_excerpt: bool = False
    detector: str = ""
    land: Land | None = None


def read_contents(root: Path, start: int | None, stop: int | None) -> Contents:
    """From the store's last complete run."""
    snapshot = read_manifest(root).published
    with connect() as db:
        create_views(db, snapshot, under(root), None if start is None else start - snapshot.window_size)
        return gather(db, snapshot, start, stop)


def gather(
    db: Database, snapshot: Snapshot, start: int | None, stop: int | None, places: PlaceSettings | None = None
) -> Contents:
    """`db` must hold the snapshot's views. The span is in microseconds, and ends no later than what is tracked."""
    until = BEGINNING if snapshot.until is None else snapshot.until
    span = {"start": BEGINNING if start is None else start, "stop": until if stop is None else min(stop, until)}
    contents = Contents(detector=snapshot.detector)
    contents.is_excerpt = any(
        part.first < span["start"] or (span["stop"] < until and part.last >= span["stop"])
        for part in snapshot.tables.get("snippets", [])
    )
    db.create("report_members", "report/members", **span)
    [(first, last, contents.strays)] = db.rows("report/extent", **span, day=DAY)
    if first is None:
        return contents

    axis = axis_over(first, last, snapshot.window_size or HOUR)
    span, steps = {"start": first, "stop": last + 1}, {"origin": axis.origin, "step": axis.step}
    volume = dict(db.rows("report/volume", **span, **steps))
    contents.start, contents.step = axis.origin // SECOND, axis.step // SECOND
    contents.volume = [volume.get(number, 0) for number in range(axis.steps)]

    db.create("report_ranking", "report/ranking")
    [(contents.total_events, has_places)] = db.rows("report/totals")
    contents.land = land(places) if has_places else None
    db.create("report_evidence", "report/evidence", **span, **EVIDENCE_LIMITS, most_events=MOST_EVENTS)
    room = MOST_BYTES
    for (encoded,) in db.rows("report/events", **steps, most_events=MOST_EVENTS):
        # So that it cannot end its <script> element or open a comment in it.
        event = encoded.replace(b"<", b"\\u003c")
        if (room := room - len(event)) < 0:
            break
        contents.events.append(Raw(event))
    return contents
