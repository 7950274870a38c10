"""`events.duckdb`: the views, for any DuckDB client. Each run makes a new file, so no reader can block it."""

import hashlib
import logging
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from event_detection.database import quote_text
from event_detection.store.files import replacing
from event_detection.store.names import DATA, DATABASE
from event_detection.store.views import create_views, under
from event_detection.store.writer import Store

log = logging.getLogger(__name__)

REPLACED = f"{DATA}/databases"


def publish_database(store: Store) -> None:
    """Make the working tables the published ones, in the manifest and then in the database."""
    path, manifest, db = store.root / DATABASE, store.manifest, store.db.for_thread()
    with replacing(path) as partial:
        db.connection.execute(f"ATTACH {quote_text(str(partial))} AS published; USE published; BEGIN")
        db.connection.execute(f"CREATE MACRO store_folder() AS {_store_folder(store.root)}")
        create_views(db, manifest.working, lambda part: f"store_folder() || {quote_text(part)}")
        db.connection.execute("COMMIT; USE memory; DETACH published")
        # After a crash here, either file may be in place.
        current = _digest(path)
        is_edited = path.exists() and (current not in manifest.database_digests or _log_of(path).exists())
        manifest.database_digests = [_digest(partial)] + ([] if is_edited else [current])
        _rescue_late_edits(store.root)
        if current and not is_edited:
            _keep_replaced(store, current)
        store.publish()
        if is_edited:
            _set_aside(path, store.root)


def _keep_replaced(store: Store, digest: str) -> None:
    """A session that has the file open may yet write to it, which would be lost if the file had no name left."""
    name = f"{REPLACED}/{digest[:32]}.duckdb"
    (store.root / REPLACED).mkdir(parents=True, exist_ok=True)
    # Some file systems have no links, and a run that crashed may have made this one.
    with suppress(OSError):
        (store.root / name).hardlink_to(store.root / DATABASE)
    store.manifest.retired[name] = store.manifest.runs + 1


def _rescue_late_edits(root: Path) -> None:
    for path in (root / REPLACED).glob("*.duckdb"):
        if not _digest(path).startswith(path.stem):
            _set_aside(path, root)


def _set_aside(path: Path, root: Path) -> None:
    """Someone saved work of their own in the database. A log left beside the new file would also spoil that."""
    kept = root / f"events.edited-{uuid4().hex[:8]}.duckdb"
    if _log_of(path).exists():
        _log_of(path).rename(_log_of(kept))
    path.rename(kept)
    log.warning("%s was edited, and each run replaces it. The edited file is now %s.", root / DATABASE, kept.name)


def _log_of(database: Path) -> Path:
    return database.with_name(f"{database.name}.wal")


def _digest(path: Path) -> str:
    if not path.exists():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _store_folder(root: Path) -> str:
    """DuckDB finds files from the working directory, and only this setting tells a view where its database is.

    So the views follow a store that is moved or copied. Under ATTACH they use the place where it was written.
    """
    setting, spill = "current_setting('temp_directory')", f"{DATABASE}.tmp"
    own = rf"regexp_replace({setting}[:-{len(spill) + 1}], '[*?\[]', '[\0]', 'g')"
    return f"CASE WHEN ends_with({setting}, '{spill}') THEN {own} ELSE {under(root)('')} END"
