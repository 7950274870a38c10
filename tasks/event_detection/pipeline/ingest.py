"""Ingest: inputs become snippets in the store. Reading needs no lock, so many workers can do it at once."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import pyarrow as pa

from event_detection.database import Database
from event_detection.errors import UserError
from event_detection.ingest.reading import SourceReport, read_inputs
from event_detection.ingest.rejects_log import log_rejects
from event_detection.pipeline.readings import record_readings
from event_detection.settings.settings import Settings
from event_detection.store.manifest import Progress
from event_detection.store.views import overlapping
from event_detection.store.writer import Store, writing

# Fields past this many stay in the `extra` column.
MAX_FIELDS = 200


def ingest(
    db: Database,
    root: Path,
    sources: Sequence[Path | pa.Table],
    settings: Settings,
    *,
    keep_going: bool = False,
    on_read: Callable[[], object] = lambda: None,
) -> list[SourceReport]:
    started = time.perf_counter()
    reports = read_inputs(db, sources, settings.input, keep_going=keep_going, on_read=on_read)
    reading_seconds = time.perf_counter() - started
    with writing(root, db) as store:
        started = time.perf_counter()
        record_readings(store, sources, reports, settings.input)
        if failed := [number for number, report in enumerate(reports) if report.error]:
            if not keep_going:
                raise UserError(reports[failed[0]].error)
            db.rows("ingest/forget_sources", source_nos=failed)
        progress = store.manifest.progress
        progress.new_snippets += _add_snippets(store)
        if log_rejects(db):
            store.expose("rejects")
            store.append("rejects", "ingest/new_rejects")
        for report in (each for each in reports if not each.error):
            _add_fields(store.manifest.working.fields, report.fields)
            progress.files += 1
            progress.records += report.records
            progress.skipped += report.skipped
            progress.rejected += report.rejected
        progress.ingest_seconds += reading_seconds + time.perf_counter() - started
        store.commit()
    db.rows("ingest/drop_tables")
    return reports


def reading_summary(progress: Progress) -> str:
    known = progress.records - progress.new_snippets - progress.skipped - progress.rejected
    return (
        f"Read {progress.records:,} records: {progress.new_snippets:,} new, {known:,} already stored, "
        f"{progress.skipped:,} skipped, {progress.rejected:,} rejected."
    )


def _add_snippets(store: Store) -> int:
    """Returns how many are new. Of several versions of a post the greatest stays, whichever came first."""
    db = store.db
    [(first, last, is_in_order)] = db.rows("ingest/incoming_extent")
    if first is None:
        return 0
    store.expose("snippets", first, last + 1)
    db.create("contested", "ingest/contested_snippets", first=first, last=last)
    outdated = [moment for (moment,) in db.rows("ingest/outdated_times")]
    rows_before = sum(part.rows for part in store.parts("snippets"))
    if outdated:
        parts = overlapping(store.parts("snippets"), min(outdated), max(outdated) + 1)
        store.rewrite("snippets", parts, "snippet_id NOT IN (SELECT snippet_id FROM contested WHERE is_incoming)")
    if part := store.append("snippets", "ingest/new_snippets", first=first, last=last, is_in_order=is_in_order):
        changed_from = store.manifest.changed_from
        store.manifest.changed_from = part.first if changed_from is None else min(part.first, changed_from)
    return sum(part.rows for part in store.parts("snippets")) - rows_before


def _add_fields(known: dict[str, str], fields: dict[str, str]) -> None:
    for name, kind in fields.items():
        kinds = {kind, known.get(name, kind)}
        if name in known or len(known) < MAX_FIELDS:
            known[name] = kind if len(kinds) == 1 else "DOUBLE" if kinds == {"BIGINT", "DOUBLE"} else "VARCHAR"
