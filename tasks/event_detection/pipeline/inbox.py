"""The inbox: a folder that others fill. Its files are only ever read; the store remembers which, in `inbox_files`."""

import logging
import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import duckdb
import numpy as np
import pyarrow as pa

from event_detection.arrays import to_strings, to_table
from event_detection.database import Database
from event_detection.errors import UserError
from event_detection.escaping import printable
from event_detection.ingest.sources import find_files
from event_detection.pipeline.ingest import ingest
from event_detection.settings.settings import Settings
from event_detection.store.writer import writing
from event_detection.windows import cut

log = logging.getLogger(__name__)

# A file counts as complete once it has not changed for this long.
QUIET_SECONDS = 30
# A writer may stall in the middle of a row. Half a JSON record is rejected, but half a CSV row can pass for a snippet.
QUIET_SECONDS_IN_A_ROW = 3600
# Opening a file costs about as much as reading this many bytes.
BYTES_PER_FILE = 64_000
# Reading is recorded after this much, so that a task which is cut short keeps most of its work.
BYTES_AT_ONCE = 256_000_000


class InboxFile(NamedTuple):
    # Relative to the inbox, which can therefore move.
    name: str
    path: Path
    size: int
    modified_ns: int

    @property
    def weight(self) -> int:
        return self.size + BYTES_PER_FILE


def unread_files(db: Database, root: Path, inbox: Path, retry_before: int) -> list[InboxFile]:
    """By name: files that are new, have changed, or were set aside before `retry_before` (microseconds)."""
    if not inbox.is_dir():
        raise UserError(f"The inbox {inbox} is not a folder. Create it, or set APOLLO_INBOX to another.")
    files = {file.name: file for file in _look_at(inbox, find_files([inbox]))}
    listed = _as_table(list(files.values()))
    with writing(root, db) as store:
        store.expose("inbox_files")
        names = db.rows("inbox/unread_files", listed=listed, retry_before=retry_before)
        if store.append("inbox_files", "inbox/removed_files", listed=listed):
            store.commit()
    return [files[name] for (name,) in names]


def take_in(db: Database, root: Path, inbox: Path, files: Sequence[InboxFile], settings: Settings) -> None:
    """Ingest those that are complete. One that cannot be read is set aside, and stops no other."""
    for first, last, _ in cut(enumerate(file.weight for file in files), BYTES_AT_ONCE):
        if complete := _complete(inbox, files[first : last + 1]):
            _read(db, root, complete, settings)


def may_be_cut_off(file: InboxFile) -> bool:
    """Whether this is a recent table without a final line break. Some programs save them so, hence it only waits."""
    is_recent = abs(time.time() - file.modified_ns / 1e9) < QUIET_SECONDS_IN_A_ROW
    if is_recent and file.path.suffix.lower() in (".csv", ".tsv"):
        # A file that cannot be opened is the reader's to report.
        with suppress(OSError), file.path.open("rb") as stream:
            stream.seek(-2, os.SEEK_END)
            if not stream.read().rstrip(b"\0").endswith((b"\n", b"\r")):
                log.info("%s ends without a line break. It is read after a quiet hour.", printable(file.name))
                return True
    return False


def _look_at(inbox: Path, paths: Iterable[Path]) -> Iterator[InboxFile]:
    folder = os.fsencode(inbox / "_")[:-1]
    for path in paths:
        # Whoever fills the inbox may take files away at any moment.
        with suppress(FileNotFoundError):
            status = path.stat()
            name = os.fsencode(path).removeprefix(folder).decode(errors="backslashreplace")
            yield InboxFile(name, path, status.st_size, status.st_mtime_ns)


def _complete(inbox: Path, files: Sequence[InboxFile]) -> list[InboxFile]:
    """Waits out the quiet time, so that a file written on the hour is in that hour's run."""
    age = time.time() - max(file.modified_ns for file in files) / 1e9
    time.sleep(min(max(QUIET_SECONDS - age, 0), QUIET_SECONDS))
    before, complete = set(files), []
    for file in _look_at(inbox, (file.path for file in files)):
        if file in before:
            complete.append(file)
        else:
            log.info("%s is still being written, and waits for the next run.", printable(file.name))
    return complete


def _read(db: Database, root: Path, files: list[InboxFile], settings: Settings) -> None:
    try:
        reports = ingest(db, root, [file.path for file in files], settings, keep_going=True)
        errors = [(report.error or "").removeprefix(f"{report.name}: ") for report in reports]
    except (OSError, UserError, duckdb.IOException):
        # The disk, the store or the settings are at fault, not a file.
        raise
    except Exception as error:
        # A file that trips the reader itself would otherwise hold up its neighbours in every later run.
        if len(files) > 1:
            for half in (files[: len(files) // 2], files[len(files) // 2 :]):
                _read(db, root, half, settings)
            return
        log.exception("Reading %s failed.", printable(files[0].name))
        errors = [f"{type(error).__name__}: {error}"]
    _record(db, root, files, errors)


def _record(db: Database, root: Path, files: list[InboxFile], errors: list[str]) -> None:
    """With the size and time from before the reading, so that a file which grew meanwhile is read again."""
    errors = [error.encode(errors="backslashreplace").decode() for error in errors]
    for file, error in zip(files, errors, strict=True):
        if error:
            log.warning("Set aside %s: %s", printable(file.name), printable(error))
    with writing(root, db) as store:
        outcomes = _as_table(files).append_column("error", to_strings(errors))
        store.append("inbox_files", "inbox/read_files", outcomes=outcomes)
        store.commit()
    log.info("Files read: %d. Set aside: %d.", errors.count(""), len(errors) - errors.count(""))


def _as_table(files: Sequence[InboxFile]) -> pa.Table:
    return to_table(
        file=to_strings([file.name for file in files]),
        size=np.array([file.size for file in files], np.int64),
        modified_ns=np.array([file.modified_ns for file in files], np.int64),
    )
