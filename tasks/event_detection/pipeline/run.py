"""The whole pipeline, without a scheduler."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from event_detection.database import connect
from event_detection.pipeline.detectors import fingerprint
from event_detection.pipeline.ingest import ingest
from event_detection.settings.settings import Settings
from event_detection.windows import to_micros

if TYPE_CHECKING:
    from event_detection.pipeline.publish import Publication
    from event_detection.pipeline.track import OnProgress


def run(
    root: Path,
    sources: Sequence[Path | pa.Table],
    settings: Settings,
    until: datetime | None = None,
    on_progress: "OnProgress | None" = None,
) -> "Publication":
    """Ingest the sources, and bring the store up to `until`, by default the present."""
    # A missing stop-word list, lexicon or model should stop the run before the inputs are read.
    fingerprint(root, settings)
    with ThreadPoolExecutor(1) as pool, connect(settings.resources) as db:
        # Importing is much of a small run, so the later stages load while DuckDB stores the input. Any sooner, it
        # would compete with the readers for Python's lock.
        ingest(db, root, sources, settings, on_read=lambda: pool.submit(import_module, f"{__package__}.finish"))
        from event_detection.pipeline.finish import finish

        return finish(db, root, settings, to_micros(until or datetime.now(UTC)), on_progress)
