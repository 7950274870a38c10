"""`store.json`: which files make up the store, and how far the pipeline has come. Times are microseconds."""

from pathlib import Path

import msgspec
from msgspec import Struct, field

from event_detection.errors import UserError
from event_detection.store.names import MANIFEST

FORMAT = 1


class Part(Struct, frozen=True):
    """One Parquet file of a table, with its earliest and latest time. The path is relative to the store."""

    path: str
    rows: int
    first: int
    last: int


class Snapshot(Struct):
    """The contents of every table at one moment."""

    tables: dict[str, list[Part]] = {}
    # The inputs' other fields, with their types.
    fields: dict[str, str] = {}
    detector: str = ""
    window_size: int = 0
    # How long after its own window a snippet can join an event.
    reach: int = 0
    # The end of the last window tracked.
    until: int | None = None


class Checkpoint(Struct, frozen=True):
    """What tracking remembered when `window` was next: a file for each table of its state."""

    window: int
    files: dict[str, str]


class Progress(Struct):
    """What has been done since the last publication. It becomes a row of `runs`."""

    tracked_from: int | None = None
    rebuilt: bool = False
    files: int = 0
    records: int = 0
    new_snippets: int = 0
    skipped: int = 0
    rejected: int = 0
    ingest_seconds: float = 0
    track_seconds: float = 0

    @property
    def has_changed(self) -> bool:
        return self.rebuilt or self.tracked_from is not None


class Manifest(Struct):
    format: int
    # Stages build on `working`. Readers see `published`, which is the last complete run.
    working: Snapshot = field(default_factory=Snapshot)
    published: Snapshot = field(default_factory=Snapshot)
    runs: int = 0
    progress: Progress = field(default_factory=Progress)
    # A digest of all that results depend on, other than the snippets.
    fingerprint: str = ""
    # Oldest first. The last is where tracking stands.
    checkpoints: list[Checkpoint] = []
    # The earliest snippet that came since tracking last looked.
    changed_from: int | None = None
    # The latest time that any run was asked to reach.
    limit: int | None = None
    # Why the detector has found nothing, if it has not.
    silence: str = ""
    # The digests of `events.duckdb` as runs wrote it.
    database_digests: list[str] = []
    # Files that readers of earlier runs may still name, each with the run that replaced it.
    retired: dict[str, int] = {}

    def files_in_use(self) -> set[str]:
        checkpoints = {path for checkpoint in self.checkpoints for path in checkpoint.files.values()}
        return files_of(self.working) | files_of(self.published) | checkpoints | set(self.retired)


class _Version(Struct):
    format: int


def files_of(snapshot: Snapshot) -> set[str]:
    return {part.path for parts in snapshot.tables.values() for part in parts}


def read_manifest(root: Path) -> Manifest:
    path = root / MANIFEST
    if not path.is_file():
        raise UserError(f"There is no store at {root}. Make one with `apollo run INPUT`, or name another with --store.")
    text = path.read_bytes()
    try:
        version = msgspec.json.decode(text, type=_Version).format
        if version > FORMAT:
            raise UserError(
                f"The store at {root} has format {version}, which is newer than this release reads ({FORMAT}). "
                "Upgrade event-detection."
            )
        return msgspec.json.decode(text, type=Manifest)
    except msgspec.DecodeError as error:
        raise UserError(f"{path} is not a store's manifest ({error}). Restore it, or name another --store.") from error
