"""Remembers how each file was read. Read again with another zone or column, its posts would be stored twice."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np
import pyarrow as pa

from event_detection.arrays import to_strings, to_table
from event_detection.ingest.reading import SourceReport
from event_detection.ingest.sources import STANDARD_INPUT, name_of
from event_detection.settings.input import InputSettings
from event_detection.store.writer import Store


def record_readings(
    store: Store, sources: Sequence[Path | pa.Table], reports: list[SourceReport], settings: InputSettings
) -> None:
    """Gives an `error` to each unchanged file whose stored snippets these settings no longer yield."""
    given = msgspec.to_builtins(settings).items() - msgspec.to_builtins(InputSettings()).items()
    how = ", ".join(f'{key} = "{value}"' for key, value in sorted(given)) or "the defaults"
    versions = {}
    for number, source in enumerate(sources):
        if isinstance(source, Path) and source != STANDARD_INPUT and not reports[number].error:
            with suppress(OSError):
                status = source.stat()
                versions[number] = f"{name_of(source.absolute())} {status.st_size} {status.st_mtime_ns}"

    def files() -> pa.Table:
        counts = [reports[each].records - reports[each].skipped - reports[each].rejected for each in versions]
        numbers, snippets = np.array([list(versions), counts], np.int64)
        return to_table(source_no=numbers, version=to_strings(list(versions.values())), snippets=snippets)

    store.expose("readings")
    for number, earlier, snippets in store.db.rows("ingest/earlier_readings", files=files(), settings=how):
        store.expose("snippets")
        [(distinct, stored)] = store.db.rows("ingest/stored_share", source_no=number)
        if number in versions and stored < min(snippets, distinct):
            del versions[number]
            reports[number].error = (
                f"{reports[number].name} is in the store as read with {earlier}, and reading it with {how} would "
                "store its posts twice. Delete the store, or name a new one with --store."
            )
    store.append("readings", "ingest/new_readings", files=files(), settings=how)
