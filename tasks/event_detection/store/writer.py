"""The one way to change a store: take its lock, add files, and commit a manifest that names them."""

import copy
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any
from uuid import uuid4

import msgspec
from filelock import FileLock, Timeout

from event_detection.database import COMPRESSED, UNCOMPRESSED, Database, quote_name, sql_text
from event_detection.errors import UserError
from event_detection.store.files import PARTIAL, flush_to_disk, replacing
from event_detection.store.manifest import FORMAT, Manifest, Part, Progress, files_of, read_manifest
from event_detection.store.names import COUNTS, DATA, DATABASE, FEED, MANIFEST, REPORT, TIMELINES
from event_detection.store.schema import TABLES
from event_detection.store.views import UNCHECKED, overlapping, select_parts, under
from event_detection.windows import to_micros

log = logging.getLogger(__name__)

# A reader that keeps `events.duckdb` open sees the run that wrote it. Its files outlast this many later runs.
RUNS_KEPT_FOR_READERS = 24
# Small files are merged once there are this many of a kind, into files of at most FULL_PART_ROWS.
PARTS_TO_MERGE = 8
FULL_PART_ROWS = 1_000_000


class Store:
    """Nothing done through it counts until `commit`, and readers see nothing until `publish`."""

    def __init__(self, root: Path, db: Database, manifest: Manifest) -> None:
        self.root = root
        self.db = db
        self.manifest = manifest

    def parts(self, table: str) -> list[Part]:
        return self.manifest.working.tables.setdefault(table, [])

    def expose(self, table: str, start: int | None = None, stop: int | None = None, db: Database | None = None) -> None:
        """Show SQL the table's files that reach into a span of time, as the view `stored_<table>`."""
        query = select_parts(table, overlapping(self.parts(table), start, stop), under(self.root))
        (db or self.db).connection.execute(f"CREATE OR REPLACE TEMP VIEW stored_{table} {UNCHECKED} AS {query}")

    def append(self, table: str, name: str, /, **inputs: Any) -> Part | None:
        """Add the result of an SQL file to a table. Returns its part, unless it is empty."""
        # A run reads its new rows several times, and short texts shrink little. Merging compresses them.
        part = self._write(table, sql_text(name), inputs, UNCOMPRESSED)
        if part:
            self._merge_small_parts(table)
            self.parts(table).append(part)
        return part

    def truncate(self, table: str, start: int | None) -> None:
        """Remove the rows from a time on, or all rows."""
        if start is None:
            self.parts(table).clear()
        else:
            earlier = f"epoch_us({quote_name(TABLES[table].time_column)}) < {start}"
            self.parts(table)[:] = [part for part in self.parts(table) if part.first < start]
            self.rewrite(table, overlapping(self.parts(table), start, None), earlier)

    def rewrite(self, table: str, parts: list[Part], condition: str) -> None:
        """Keep only those rows of these parts that meet an SQL condition."""
        for old in parts:
            new = self._write(table, f"{select_parts(table, [old], under(self.root))} WHERE {condition}", {})
            place = self.parts(table).index(old)
            self.parts(table)[place : place + 1] = [new] if new else []

    def new_path(self, kind: str, suffix: str) -> str:
        """A name that no file has had. Until a committed manifest holds it, the file is litter."""
        (self.root / DATA / kind).mkdir(parents=True, exist_ok=True)
        return f"{DATA}/{kind}/{uuid4().hex}{suffix}"

    def commit(self) -> None:
        with replacing(self.root / MANIFEST) as partial:
            partial.write_bytes(msgspec.json.encode(self.manifest))

    def publish(self) -> None:
        manifest = self.manifest
        manifest.runs += 1
        retired = manifest.retired | dict.fromkeys(
            files_of(manifest.published) - files_of(manifest.working), manifest.runs
        )
        manifest.retired = {path: run for path, run in retired.items() if manifest.runs - run < RUNS_KEPT_FOR_READERS}
        manifest.published = copy.deepcopy(manifest.working)
        manifest.progress = Progress()
        self.commit()

    def _write(self, table: str, query: str, inputs: dict[str, Any], compression: str = COMPRESSED) -> Part | None:
        path = self.new_path(table, ".parquet")
        typed = f"SELECT {TABLES[table].select_list()} FROM ({query}\n)"
        rows, statistics = self.db.copy(typed, self.root / path, compression, **inputs)
        if not rows:
            (self.root / path).unlink()
            return None
        flush_to_disk(self.root / path)
        times = statistics[quote_name(TABLES[table].time_column)]
        return Part(path, rows, *(to_micros(datetime.fromisoformat(times[end])) for end in ("min", "max")))

    def _merge_small_parts(self, table: str) -> None:
        """A part is merged only with as many newer rows as it has, so a row is rewritten a few times in its life."""
        parts = self.parts(table)
        count = rows = 0
        for part in reversed(parts):
            if part.rows > max(rows, 2 * parts[-1].rows, 1000) or rows + part.rows > FULL_PART_ROWS:
                break
            count, rows = count + 1, rows + part.rows
        if count >= PARTS_TO_MERGE:
            merged = self._write(table, select_parts(table, parts[-count:], under(self.root)), {})
            parts[-count:] = [merged] if merged else []


@contextmanager
def writing(root: Path, db: Database) -> Iterator[Store]:
    """Waits its turn, and makes the store if there is none."""
    root = root.absolute()
    root.mkdir(parents=True, exist_ok=True)
    lock = FileLock(root / ".lock")
    try:
        lock.acquire(timeout=2)
    except Timeout:
        log.info("Waiting for another run on %s.", root)
        lock.acquire()
    try:
        if not (root / MANIFEST).exists():
            _create(root, db)
        store = Store(root, db, read_manifest(root))
        try:
            yield store
        finally:
            _sweep(root)
    finally:
        lock.release()


def _create(root: Path, db: Database) -> None:
    # Runs replace and delete these, so the store must not adopt someone else's.
    for name in (DATA, DATABASE, COUNTS, TIMELINES, REPORT, FEED):
        if (root / name).exists():
            raise UserError(f"{root} is not a store, yet holds `{name}`. Name a new or empty folder with --store.")
    Store(root, db, Manifest(FORMAT)).commit()


def _sweep(root: Path) -> None:
    """Delete what the committed manifest does not name: replaced files, and the litter of failed runs."""
    in_use = read_manifest(root).files_in_use()
    unused = [
        path for path in root.glob(f"{DATA}/*/{'[0-9a-f]' * 32}.*") if path.relative_to(root).as_posix() not in in_use
    ]
    for path in [*unused, *root.glob(f"{PARTIAL}*"), *root.glob(f"{TIMELINES}/{PARTIAL}*")]:
        path.unlink(missing_ok=True)
