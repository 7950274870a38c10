"""Saved states of tracking, from which a run resumes or late data is replayed."""

from pathlib import Path

import pyarrow as pa

from event_detection.arrays import Tables
from event_detection.store.files import flush_to_disk
from event_detection.store.manifest import Checkpoint
from event_detection.store.schema import DERIVED
from event_detection.store.writer import Store
from event_detection.windows import Grid


def write_arrow(path: Path, table: pa.Table) -> None:
    with pa.OSFile(str(path), "wb") as file, pa.ipc.new_stream(file, table.schema) as writer:
        writer.write_table(table)


def read_arrow(path: Path) -> pa.Table:
    with pa.OSFile(str(path)) as file:
        return pa.ipc.open_stream(file).read_all()


def write_state(store: Store, owner: str, state: Tables) -> dict[str, str]:
    """Returns the files for a checkpoint to name."""
    files = {}
    for name, table in state.items():
        files[f"{owner}.{name}"] = path = store.new_path("state", ".arrows")
        write_arrow(store.root / path, table)
    return files


def add_checkpoint(store: Store, window: int, files: dict[str, str]) -> None:
    """Older checkpoints thin out as they age, so replaying late data costs a small multiple of its lateness."""
    for path in files.values():
        flush_to_disk(store.root / path)
    oldest_of_age: dict[int, Checkpoint] = {}
    for checkpoint in [*store.manifest.checkpoints, Checkpoint(window, files)]:
        oldest_of_age.setdefault((window - checkpoint.window).bit_length(), checkpoint)
    store.manifest.checkpoints = list(oldest_of_age.values())


def read_state(store: Store, owner: str) -> Tables:
    """From the latest checkpoint, or nothing if there is none."""
    files = store.manifest.checkpoints[-1].files if store.manifest.checkpoints else {}
    return {
        name.removeprefix(f"{owner}."): read_arrow(store.root / path)
        for name, path in files.items()
        if name.startswith(f"{owner}.")
    }


def rewind(store: Store, grid: Grid, window: int | None) -> None:
    """Go back to a checkpoint's window, or to the very start, and forget all that was derived since."""
    kept = [each for each in store.manifest.checkpoints if window is not None and each.window <= window]
    store.manifest.checkpoints = kept
    store.manifest.working.until = None if window is None else grid.start_of(window)
    for table in DERIVED:
        store.truncate(table, store.manifest.working.until)
