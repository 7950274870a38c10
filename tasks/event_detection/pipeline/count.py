"""Count: the detector's work that needs no state.

`track` counts a batch itself unless the counts are waiting, so workers can only ever save it time.
"""

import hashlib
import logging
import shutil
from contextlib import suppress
from pathlib import Path

import duckdb
import pyarrow as pa

from event_detection.arrays import Tables
from event_detection.database import Database
from event_detection.detectors.contract import Detector
from event_detection.pipeline.detectors import fingerprint, make_detector
from event_detection.pipeline.plan import Batch, plan
from event_detection.settings.settings import Settings
from event_detection.store.checkpoints import read_arrow, write_arrow
from event_detection.store.files import replacing
from event_detection.store.manifest import read_manifest
from event_detection.store.names import COUNTS
from event_detection.store.order import in_time_order
from event_detection.store.views import overlapping
from event_detection.store.writer import Store, writing
from event_detection.windows import Grid

log = logging.getLogger(__name__)

# Arrow joins a column's pieces anew each time that it takes rows from it.
ROWS_IN_ONE_PIECE = 1 << 20


def batches_to_count(db: Database, root: Path, settings: Settings, limit: int) -> list[Batch]:
    """The batches that `track` would take now."""
    with writing(root, db) as store:
        return plan(store, settings, fingerprint(root, settings), limit).batches


def count(db: Database, root: Path, settings: Settings, span: range) -> None:
    """Count one batch and leave the result for `track`. It takes no lock, so another run may overtake it."""
    store = Store(root, db, read_manifest(root))
    prefix = _prefix(store, fingerprint(root, settings), settings.grid, span)
    detector = make_detector(root, settings)
    try:
        counts = detector.count(db, _load_batch(store, db, detector, settings.grid, span))
        for name, table in counts.items():
            with replacing(prefix.with_suffix(f".{name}")) as partial:
                write_arrow(partial, table)
        with replacing(prefix) as partial:
            partial.write_text(" ".join(counts), encoding="utf-8")
    except (FileNotFoundError, duckdb.IOException) as error:
        log.info("This batch is left to `track`, as another run may have replaced its files: %s", error)


def counted_batch(store: Store, db: Database, detector: Detector, grid: Grid, span: range) -> tuple[pa.Table, Tables]:
    batch = _load_batch(store, db, detector, grid, span)
    prefix = _prefix(store, store.manifest.fingerprint, grid, span)
    # Counts are missing where no worker made them, and in part where they were discarded while one did.
    with suppress(FileNotFoundError):
        names = prefix.read_text(encoding="utf-8").split()
        return batch, {name: read_arrow(prefix.with_suffix(f".{name}")) for name in names}
    return batch, detector.count(db, batch)


def discard_counts(root: Path) -> None:
    shutil.rmtree(root / COUNTS, ignore_errors=True)


def _load_batch(store: Store, db: Database, detector: Detector, grid: Grid, span: range) -> pa.Table:
    start, stop = grid.start_of(span.start), grid.start_of(span.stop)
    store.expose("snippets", start, stop, db)
    batch = db.table("store/batch", ROWS_IN_ONE_PIECE, start=start, stop=stop, size=grid.size, first_window=span.start)
    return in_time_order(batch) if detector.needs_time_order else batch


def _prefix(store: Store, settings_digest: str, grid: Grid, span: range) -> Path:
    """Files never change, so their names say whether counts are still good."""
    parts = overlapping(store.parts("snippets"), grid.start_of(span.start), grid.start_of(span.stop))
    return store.root / COUNTS / hashlib.sha256(repr((settings_digest, span, parts)).encode()).hexdigest()
