"""The stages after ingest, under one lock."""

from pathlib import Path

from event_detection.database import Database
from event_detection.pipeline.publish import Publication, publish
from event_detection.pipeline.track import OnProgress, track
from event_detection.publish.timelines import writing_timelines
from event_detection.settings.settings import Settings
from event_detection.store.writer import writing


def finish(
    db: Database, root: Path, settings: Settings, limit: int | None = None, on_progress: OnProgress | None = None
) -> Publication:
    """Track whatever is left, and publish."""
    with writing(root, db) as store, writing_timelines(store) as timelines:
        track(store, settings, limit, on_progress, on_last_window=timelines.draft)
        return publish(store, settings.places, timelines)
