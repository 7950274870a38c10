"""The whole pipeline, without a scheduler."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

import pyarrow as pa

from event_detection.database import Database, connect
from event_detection.pipeline.detectors import fingerprint
from event_detection.pipeline.ingest import ingest
from event_detection.pipeline.publish import Publication, publish
from event_detection.pipeline.track import OnProgress, track
from event_detection.publish.timelines import writing_timelines
from event_detection.settings.settings import Settings
from event_detection.store.writer import writing
from event_detection.windows import to_micros


def run(
    root: Path,
    sources: Sequence[Path | pa.Table],
    settings: Settings,
    until: datetime | None = None,
    on_progress: OnProgress | None = None,
) -> Publication:
    """Ingest the sources, and bring the store up to `until`, by default the present."""
    # A missing stop-word list, lexicon or model should stop the run before the inputs are read.
    fingerprint(root, settings)
    with connect(settings.resources) as db:
        ingest(db, root, sources, settings)
        return finish(db, root, settings, to_micros(until or datetime.now(UTC)), on_progress)


def finish(
    db: Database, root: Path, settings: Settings, limit: int | None = None, on_progress: OnProgress | None = None
) -> Publication:
    """Track whatever is left, and publish."""
    with writing(root, db) as store, writing_timelines(store) as timelines:
        track(store, settings, limit, on_progress, on_windows_stored=timelines.draft)
        return publish(store, settings.places, timelines)
