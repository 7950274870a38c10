"""What a store holds and how its last runs went. It is read like any query: with no lock, and no writing."""

import os
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from event_detection.database import connect
from event_detection.store.manifest import files_of, read_manifest
from event_detection.store.views import create_views, under
from event_detection.windows import BEGINNING, SECOND, to_datetime

LISTED = 5


class Run(Struct):
    run_id: int
    finished_at: datetime
    reached: datetime | None
    files: int
    new_snippets: int
    rejected: int
    events: int
    seconds: float


class RejectedFile(Struct):
    file: str
    records: int
    first_position: int | None
    reason: str


class SetAsideFile(Struct):
    file: str
    reason: str


class Status(Struct):
    store: str
    format: int
    detector: str
    window_seconds: int
    snippets: int
    first_snippet: datetime | None
    last_snippet: datetime | None
    tracked_until: datetime | None
    # Dated after `tracked_until`.
    waiting_snippets: int
    events: int
    open_events: int
    # Why there are no events, if there are none.
    silence: str
    # A run is under way, or was cut short.
    unpublished_work: bool
    last_runs: list[Run]
    rejects: int
    last_rejected_files: list[RejectedFile]
    set_aside_files: list[SetAsideFile]
    disk_bytes: int
    disk_files: int
    free_bytes: int


def read_status(root: Path) -> Status:
    manifest = read_manifest(root)
    snapshot = manifest.published
    snippets = snapshot.tables.get("snippets", [])
    with connect() as db:
        create_views(db, snapshot, under(root))
        [(events, open_events, rejects)] = db.rows("status/totals")
        [(waiting,)] = db.rows("status/waiting", start=BEGINNING if snapshot.until is None else snapshot.until)
        runs = db.rows("status/last_runs", most=LISTED)
        rejected_files = db.rows("status/rejected_files", most=LISTED)
        set_aside = db.rows("status/set_aside_files")
    sizes = _file_sizes(root)
    return Status(
        store=str(root.resolve()),
        format=manifest.format,
        detector=snapshot.detector,
        window_seconds=snapshot.window_size // SECOND,
        snippets=sum(part.rows for part in snippets),
        first_snippet=_moment(min((part.first for part in snippets), default=None)),
        last_snippet=_moment(max((part.last for part in snippets), default=None)),
        tracked_until=_moment(snapshot.until),
        waiting_snippets=waiting,
        events=events,
        open_events=open_events,
        silence="" if events else manifest.silence,
        unpublished_work=files_of(manifest.working) != files_of(snapshot),
        last_runs=[Run(number, to_datetime(at), _moment(reached), *counts) for number, at, reached, *counts in runs],
        rejects=rejects,
        last_rejected_files=[RejectedFile(*row) for row in rejected_files],
        set_aside_files=[SetAsideFile(*row) for row in set_aside],
        disk_bytes=sum(sizes),
        disk_files=len(sizes),
        free_bytes=shutil.disk_usage(root).free,
    )


def _moment(micros: int | None) -> datetime | None:
    return None if micros is None else to_datetime(micros)


def _file_sizes(root: Path) -> list[int]:
    sizes = []
    for folder, _, names in os.walk(root):
        for name in names:
            # A run may be tidying up.
            with suppress(FileNotFoundError):
                sizes.append(Path(folder, name).stat().st_size)
    return sizes
