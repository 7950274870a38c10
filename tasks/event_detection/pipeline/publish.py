"""Publish: writes what people read, and lets readers see the run."""

import time
from dataclasses import dataclass

from event_detection.publish.timelines import write_timelines
from event_detection.store.manifest import Progress
from event_detection.store.views import create_views, under, write_database
from event_detection.store.writer import Store
from event_detection.windows import BEGINNING, DAY


@dataclass(frozen=True)
class Publication:
    """What a run did. Times are microseconds."""

    progress: Progress
    # The windows that were tracked, if any, start at `progress.tracked_from` and end here.
    until: int | None
    # Events that gained snippets in those windows.
    events: int
    # Snippets dated after `until`, which wait for a later run.
    waiting: int
    # Why the store holds no event, if it holds none.
    silence: str


def publish(store: Store) -> Publication:
    """Call it right after `track`, under the same lock, so that every snippet it shows has been tracked."""
    started = time.perf_counter()
    manifest, db = store.manifest, store.db
    progress, until = manifest.progress, manifest.working.until
    events = 0
    if until is not None and progress.tracked_from is not None:
        # Snippets can join an event some time after their own window, and outputs show the days before.
        create_views(db, manifest.working, under(store.root), since=progress.tracked_from - 3 * DAY)
        [(events,)] = db.rows("store/events_since", start=progress.tracked_from)
    if progress.rebuilt or progress.tracked_from is not None:
        write_timelines(store, None if progress.rebuilt else progress.tracked_from)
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
    store.publish()
    write_database(db, store.root, manifest.published)
    return Publication(progress, until, events, waiting, manifest.silence)
