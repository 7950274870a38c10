"""Reads inputs into the temporary tables `incoming` and `incoming_rejects`."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa

from event_detection.arrays import to_strings, to_table
from event_detection.database import Database, quote_text
from event_detection.errors import UserError
from event_detection.ingest.chunks import Form
from event_detection.ingest.dates import read_written_times
from event_detection.ingest.field_types import sql_type
from event_detection.ingest.mapping import Mapper
from event_detection.ingest.readers.opening import read_source
from event_detection.ingest.sources import name_of
from event_detection.ingest.staging import Stage
from event_detection.settings.input import InputSettings


@dataclass
class SourceReport:
    name: str
    format: str = ""
    # Snippets, skips and rejects together.
    records: int = 0
    skipped: int = 0
    rejected: int = 0
    # The DuckDB type of each key in `extra`.
    fields: dict[str, str] = field(default_factory=dict)
    error: str | None = None


def read_inputs(
    db: Database,
    sources: Sequence[Path | pa.Table],
    settings: InputSettings,
    *,
    require_time: bool = True,
    keep_going: bool = False,
    on_read: Callable[[], object] = lambda: None,
) -> list[SourceReport]:
    """Report on each source, in order; its index is the `source_no` of its rows.

    A source that cannot be read, or is mostly rejects, raises `UserError`. With `keep_going` it gets an `error`
    instead, and adds no rows. `on_read` is called when all that is left to do is DuckDB's.
    """
    reports = [SourceReport(name_of(source)) for source in sources]
    failures: dict[int, str] = {}

    def fail(errors: dict[int, str]) -> None:
        for source_no, error in sorted(errors.items()):
            failures.setdefault(source_no, f"{reports[source_no].name}: {error}")
            if not keep_going:
                raise UserError(failures[source_no])

    mapper = Mapper(settings, require_time)
    sheets = set()
    with _reading_mode(db, settings.timezone), ThreadPoolExecutor(1) as worker:
        stage = Stage(db, mapper, worker)
        for source_no, source in enumerate(sources):
            try:
                for chunk in read_source(source, mapper, settings.encoding):
                    reports[source_no].format = chunk.mapping.export or chunk.kind
                    if chunk.form is Form.SHEET:
                        sheets.add(source_no)
                    stage.add(source_no, chunk)
            except UserError as error:
                fail({source_no: str(error)})
        on_read()
        stage.finish()
        fail(stage.errors)
        fail(read_written_times(db, settings.date_order, sorted(sheets)))

    db.rows("ingest/create_judged")
    for source_no, records, skipped, rejected, first_reject in db.rows("ingest/tallies"):
        # One cut-off line does not condemn a file that otherwise holds only skips.
        if rejected == records or rejected > max(records - skipped - rejected, 1):
            fail({source_no: f"{first_reject}. {rejected:,} of {records:,} records cannot be read, so none was taken."})
        if source_no not in failures:
            report = reports[source_no]
            report.records, report.skipped, report.rejected = records, skipped, rejected
            report.fields = {name: sql_type(kinds) for name, kinds in stage.kinds[source_no].items()}
    for source_no, message in failures.items():
        reports[source_no].error = message
    if failures:
        db.rows("ingest/forget_sources", source_nos=list(failures))

    db.create("repeats", "ingest/repeats")
    db.rows("ingest/create_incoming")
    names = to_table(source_no=np.arange(len(reports)), file=to_strings([report.name for report in reports]))
    db.create("incoming_rejects", "ingest/incoming_rejects", names=names)
    return reports


@contextmanager
def _reading_mode(db: Database, zone: str) -> Iterator[None]:
    """Times that name no zone are meanwhile read in this one. Rows carry their positions, so need keep no order."""
    try:
        db.connection.execute(f"SET TimeZone = {quote_text(zone)}")
    except duckdb.Error as error:
        raise UserError(f"The timezone `{zone}` is unknown. Give a name such as Europe/Berlin or UTC.") from error
    try:
        db.connection.execute("SET preserve_insertion_order = false")
        yield
    finally:
        db.connection.execute("SET TimeZone = 'UTC'; RESET preserve_insertion_order")
