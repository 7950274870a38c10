"""Timelines as text and JSON. A run rewrites the UTC days that it touched, so a year is 730 files at any schedule."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path

from event_detection.database import Database
from event_detection.escaping import CONTROLS
from event_detection.publish.layout import RULE, window_header, wrap_lines
from event_detection.store.files import replacing
from event_detection.store.writer import Store
from event_detection.windows import BEGINNING, DAY, cut, to_datetime

TIMELINES = "timelines"
# Days are queried together up to this many listed snippets.
SNIPPETS_AT_ONCE = 500_000


def write_timelines(store: Store, db: Database, changed_from: int | None) -> None:
    """Rewrite the days from `changed_from` on, or all days."""
    folder, snapshot = store.root / TIMELINES, store.manifest.working
    start = BEGINNING if changed_from is None else changed_from // DAY * DAY
    store.expose("timeline", start, None, db)
    days = dict(db.rows("timelines/day_sizes", start=start))
    for first, last, _ in cut(days.items(), SNIPPETS_AT_ONCE):
        span = {"start": first * DAY, "stop": (last + 1) * DAY}
        for table in ("timeline", "boxes", "memberships"):
            store.expose(table, span["start"], span["stop"], db)
        store.expose("snippets", span["start"] - snapshot.reach, span["stop"] + snapshot.window_size, db)
        entries = db.stream(
            "timelines/entries", **span, reach=snapshot.reach + snapshot.window_size, controls=CONTROLS, rule=RULE
        )
        for day, rows in groupby(entries, key=lambda row: row[0]):
            _write_day(folder / _name(day), rows)
    # The newest day has a timeline even when nothing happened in it.
    if snapshot.until is not None and (newest := (snapshot.until - snapshot.window_size) // DAY) not in days:
        days[newest] = 0
        _write_day(folder / _name(newest), iter(()))
    first_name, names = "" if changed_from is None else _name(start // DAY), set(map(_name, days))
    for path in folder.glob("????-??-??.*"):
        if path.stem >= first_name and path.stem not in names and path.suffix in (".txt", ".json"):
            path.unlink()


def _name(day: int) -> str:
    return to_datetime(day * DAY).date().isoformat()


def _write_day(stem: Path, rows: Iterator[tuple[int, str, str, str, str]]) -> None:
    with ExitStack() as stack:
        text, data = (
            stack.enter_context(
                stack.enter_context(replacing(stem.with_suffix(suffix))).open("w", encoding="utf-8", newline="")
            )
            for suffix in (".txt", ".json")
        )
        data.write("[")
        separator = "\n"
        for (start, end), entries in groupby(rows, key=lambda row: row[1:3]):
            *_, blocks, objects = zip(*entries, strict=True)
            text.write(window_header(start, end) + wrap_lines("".join(blocks)))
            data.write(separator + ",\n".join(objects))
            separator = ",\n"
        data.write("\n]\n")
