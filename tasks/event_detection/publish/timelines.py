"""Timelines as text and JSON. A run rewrites the UTC days that it touched, so a year is 730 files at any schedule."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, groupby
from pathlib import Path

from event_detection.database import Database
from event_detection.publish.entries import Window, render_windows
from event_detection.publish.layout import window_header
from event_detection.store.files import replacing
from event_detection.store.names import TIMELINES
from event_detection.store.writer import Store
from event_detection.windows import BEGINNING, DAY, cut, to_datetime

# Windows are rendered together up to this many listed events and snippets.
LINES_AT_ONCE = 200_000


def write_timelines(store: Store, db: Database, changed_from: int | None) -> None:
    """Rewrite the days from `changed_from` on, or all days."""
    folder, snapshot = store.root / TIMELINES, store.manifest.working
    start = BEGINNING if changed_from is None else changed_from // DAY * DAY
    store.expose("timeline", start, None, db)
    groups = cut(db.rows("timelines/window_sizes", start=start), LINES_AT_ONCE)
    windows = chain.from_iterable(
        render_windows(store, db, first, last + snapshot.window_size) for first, last, _ in groups
    )
    days = set()
    for day, of_day in groupby(windows, key=lambda window: window.start // DAY):
        days.add(day)
        _write_day(folder / _name(day), of_day, snapshot.window_size)
    # The newest day has a timeline even when nothing happened in it.
    if snapshot.until is not None and (newest := (snapshot.until - snapshot.window_size) // DAY) not in days:
        days.add(newest)
        _write_day(folder / _name(newest), iter(()), snapshot.window_size)
    first_name, names = "" if changed_from is None else _name(start // DAY), set(map(_name, days))
    for path in folder.glob("????-??-??.*"):
        if path.stem >= first_name and path.stem not in names and path.suffix in (".txt", ".json"):
            path.unlink()


def _name(day: int) -> str:
    return to_datetime(day * DAY).date().isoformat()


def _write_day(stem: Path, windows: Iterator[Window], window_size: int) -> None:
    with ExitStack() as stack:
        text, data = (
            stack.enter_context(stack.enter_context(replacing(stem.with_suffix(suffix))).open("wb"))
            for suffix in (".txt", ".json")
        )
        data.write(b"[")
        for number, window in enumerate(windows):
            start, end = (f"{to_datetime(window.start + each):%Y-%m-%d %H:%M:%S}" for each in (0, window_size))
            text.writelines([window_header(start, end).encode(), window.text])
            data.write(window.objects if number else window.objects[1:])
        data.write(b"\n]\n")
