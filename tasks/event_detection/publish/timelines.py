"""Timelines as text and JSON. A run rewrites the UTC days that it touched, so a year is 730 files at any schedule."""

from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import chain, groupby
from pathlib import Path

from event_detection.database import Database
from event_detection.publish.entries import Window, render_windows
from event_detection.publish.layout import window_header
from event_detection.store.files import flush_to_disk, replacing
from event_detection.store.names import TIMELINES
from event_detection.store.writer import Store
from event_detection.windows import BEGINNING, DAY, cut, to_datetime

# Windows are rendered together up to this many listed events and snippets.
LINES_AT_ONCE = 200_000
STRETCHES_AT_ONCE = 2
SUFFIXES = (".txt", ".json")

# The start of each window that has events, and its lines.
Sizes = list[tuple[int, int]]


class Timelines:
    """Drafts them on a thread, since they need no descriptions, and shows them only when the run is published."""

    def __init__(self, store: Store, pool: Executor, drafts: ExitStack) -> None:
        self._store = store
        self._pool = pool
        self._drafts = drafts
        self._outdated: Future[list[Path]] | None = None

    def draft(self) -> None:
        """Call it once all windows are stored. Further calls do nothing."""
        progress = self._store.manifest.progress
        if progress.has_changed and not self._outdated:
            changed_from = None if progress.rebuilt else progress.tracked_from
            self._outdated = self._pool.submit(self._draft_days, self._store.db.for_thread(), changed_from)

    def show(self) -> None:
        outdated = self._outdated.result() if self._outdated else []
        self._drafts.close()
        for path in outdated:
            path.unlink()

    def _draft_days(self, db: Database, changed_from: int | None) -> list[Path]:
        """The days from `changed_from` on, or all days. Returns the files of those that no longer have a timeline."""
        store, snapshot = self._store, self._store.manifest.working
        start = BEGINNING if changed_from is None else changed_from // DAY * DAY
        store.expose("timeline", start, None, db)
        sizes = db.rows("timelines/window_sizes", start=start)
        stretches = _stretches(sizes)
        with ThreadPoolExecutor(STRETCHES_AT_ONCE) as pool:
            list(pool.map(self._draft_stretch, [db.for_thread() for _ in stretches], stretches))
        days = {window_start // DAY for window_start, _ in sizes}
        # The newest day has a timeline even when nothing happened in it.
        if snapshot.until is not None and (newest := (snapshot.until - snapshot.window_size) // DAY) not in days:
            days.add(newest)
            self._draft_day(newest, iter(()))
        first_name, names = "" if changed_from is None else _name(start // DAY), set(map(_name, days))
        return [
            path
            for path in (store.root / TIMELINES).glob("????-??-??.*")
            if path.stem >= first_name and path.stem not in names and path.suffix in SUFFIXES
        ]

    def _draft_stretch(self, db: Database, sizes: Sizes) -> None:
        window_size = self._store.manifest.working.window_size
        windows = chain.from_iterable(
            render_windows(self._store, db, first, last + window_size) for first, last, _ in cut(sizes, LINES_AT_ONCE)
        )
        for day, of_day in groupby(windows, key=lambda window: window.start // DAY):
            self._draft_day(day, of_day)

    def _draft_day(self, day: int, windows: Iterator[Window]) -> None:
        stem, window_size = self._store.root / TIMELINES / _name(day), self._store.manifest.working.window_size
        text_path, data_path = (self._drafts.enter_context(replacing(stem.with_suffix(each))) for each in SUFFIXES)
        with text_path.open("wb") as text, data_path.open("wb") as data:
            data.write(b"[")
            for number, window in enumerate(windows):
                start, end = (f"{to_datetime(window.start + each):%Y-%m-%d %H:%M:%S}" for each in (0, window_size))
                text.writelines([window_header(start, end).encode(), window.text])
                data.write(window.objects if number else window.objects[1:])
            data.write(b"\n]\n")
        # Here the wait for the disk holds up nothing else.
        flush_to_disk(text_path)
        flush_to_disk(data_path)


@contextmanager
def writing_timelines(store: Store) -> Iterator[Timelines]:
    """A failure discards the drafts."""
    with ExitStack() as drafts, ThreadPoolExecutor(1) as pool:
        yield Timelines(store, pool, drafts)


def _stretches(sizes: Sizes) -> list[Sizes]:
    """Whole days, so that no two share a file. Small days go together, so that they share their queries."""
    days = [list(of_day) for _, of_day in groupby(sizes, key=lambda size: size[0] // DAY)]
    totals = enumerate(sum(lines for _, lines in day) for day in days)
    return [list(chain(*days[first : last + 1])) for first, last, _ in cut(totals, LINES_AT_ONCE)]


def _name(day: int) -> str:
    return to_datetime(day * DAY).date().isoformat()
