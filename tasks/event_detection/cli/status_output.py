"""What `apollo status` prints."""

import json
from collections.abc import Iterator
from datetime import datetime

import msgspec
from rich.filesize import decimal

from event_detection.escaping import printable
from event_detection.store.status import Run, Status

MOST_SET_ASIDE = 20
RUN_COLUMNS = ("Run", "Finished", "Reached", "Files", "New snippets", "Rejected", "Events", "Seconds")


def as_json(status: Status) -> str:
    return json.dumps(msgspec.to_builtins(status), indent=2)


def as_text(status: Status) -> str:
    sections = (_summary(status), _runs(status.last_runs), _rejects(status), _set_aside(status))
    texts = ("\n".join(printable(line).replace("\n", " ") for line in section) for section in sections)
    return "\n\n".join(filter(None, texts))


def _summary(status: Status) -> Iterator[str]:
    yield f"Store     {status.store} (format {status.format})"
    span = f", from {_time(status.first_snippet)} to {_time(status.last_snippet)} UTC" if status.snippets else ""
    yield f"Snippets  {status.snippets:,}{span}"
    if status.tracked_until:
        window = _length(status.window_seconds)
        yield f"Tracked   up to {_time(status.tracked_until)} UTC, by {status.detector}, in windows of {window}"
    if status.waiting_snippets:
        yield f"Waiting   {status.waiting_snippets:,} snippets, dated later than any run has reached"
    yield f"Events    {status.events:,} ({status.open_events:,} open) {status.silence}".rstrip()
    yield f"Disk      {decimal(status.disk_bytes)} in {status.disk_files:,} files; {decimal(status.free_bytes)} free"
    if status.unpublished_work:
        yield "A run is under way, or was cut short. Its work shows once a run finishes."


def _runs(runs: list[Run]) -> Iterator[str]:
    if not runs:
        yield "No run has finished."
        return
    rows: list[tuple[str, ...]] = [RUN_COLUMNS]
    for run in runs:
        counts = (f"{count:,}" for count in (run.files, run.new_snippets, run.rejected, run.events))
        rows.append((str(run.run_id), _time(run.finished_at), _time(run.reached), *counts, f"{run.seconds:.1f}"))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.rjust, row, widths))


def _rejects(status: Status) -> Iterator[str]:
    if status.rejects:
        yield f'Rejected records: {status.rejects:,}. `apollo query "FROM rejects"` lists them. The latest files:'
    for each in status.last_rejected_files:
        yield f"  {each.file}: {each.records:,}, first at record {each.first_position}: {each.reason}"


def _set_aside(status: Status) -> Iterator[str]:
    files = status.set_aside_files
    if files:
        yield f"Inbox files set aside: {len(files):,}. Mend them in place, and the next run reads them."
    for each in files[:MOST_SET_ASIDE]:
        yield f"  {each.file}: {each.reason}"
    if len(files) > MOST_SET_ASIDE:
        yield "  `--format json` lists them all."


def _time(moment: datetime | None) -> str:
    return f"{moment:%Y-%m-%d %H:%M}" if moment else "-"


def _length(seconds: int) -> str:
    unit, size = next(each for each in (("d", 86400), ("h", 3600), ("m", 60), ("s", 1)) if seconds % each[1] == 0)
    return f"{seconds // size}{unit}"
