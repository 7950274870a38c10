"""Publish: writes what people read, and lets readers see the run."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from event_detection.explore.events import Line, Search, list_events
from event_detection.publish.feed import render_feed
from event_detection.publish.timelines import Timelines
from event_detection.report.contents import gather
from event_detection.report.page import render
from event_detection.settings.places import PlaceSettings
from event_detection.store.database_file import publish_database
from event_detection.store.files import replacing
from event_detection.store.manifest import Progress
from event_detection.store.names import FEED, REPORT
from event_detection.store.views import create_views, under
from event_detection.store.writer import Store
from event_detection.windows import BEGINNING, HOUR, to_datetime

# A run's report and feed cover its own windows and at least this long, so their cost does not grow with the store.
RECENT = 48 * HOUR
TOP_EVENTS = 10


@dataclass(frozen=True)
class Publication:
    """What a run did. Times are microseconds."""

    progress: Progress
    # The windows that were tracked, if any, start at `progress.tracked_from` and end here.
    until: int | None
    # Events that gained snippets in those windows.
    events: int
    # The best of them.
    top: list[Line]
    # Snippets dated after `until`, which wait for a later run.
    waiting: int
    # Why the store holds no event, if it holds none.
    silence: str


def publish(store: Store, places: PlaceSettings, timelines: Timelines) -> Publication:
    """Call it right after `track`, under the same lock, so that every snippet it shows has been tracked."""
    started = time.perf_counter()
    manifest, db = store.manifest, store.db
    progress, until = manifest.progress, manifest.working.until
    timelines.draft()
    # A run that changed nothing leaves the last one's pages, which may cover more than its own would.
    is_due = progress.has_changed or not all((store.root / name).exists() for name in (REPORT, FEED))
    top = _write_pages(store, places) if is_due else []
    timelines.show()
    events = top[0].total if top else 0
    store.expose("snippets", until)
    [(waiting,)] = db.rows("store/waiting_snippets", start=BEGINNING if until is None else until)
    store.append(
        "runs",
        "store/new_run",
        **{name: getattr(progress, name) for name in progress.__struct_fields__},
        run_id=manifest.runs + 1,
        until=until,
        detector=manifest.working.detector,
        events=events,
        publish_seconds=time.perf_counter() - started,
    )
    publish_database(store)
    return Publication(progress, until, events, top, waiting, manifest.silence)


def _write_pages(store: Store, places: PlaceSettings) -> list[Line]:
    """Writes the report and the feed, and returns the best events of the windows that were tracked."""
    db, snapshot, tracked_from = store.db, store.manifest.working, store.manifest.progress.tracked_from
    start = (snapshot.until or 0) - RECENT
    start = start if tracked_from is None else min(start, tracked_from)
    create_views(db, snapshot, under(store.root), since=start - snapshot.window_size)
    with ThreadPoolExecutor(1) as pool:
        report = pool.submit(gather, db.for_thread(), snapshot, start, None, places)
        top = [] if tracked_from is None else list_events(db, Search(start=to_datetime(tracked_from)), TOP_EVENTS)
        pages = {FEED: render_feed(db, start), REPORT: render(report.result())}
    for name, page in pages.items():
        with replacing(store.root / name) as partial:
            partial.write_bytes(page)
    return top
