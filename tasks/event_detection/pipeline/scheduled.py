"""The steps of a scheduled run. Each is safe to repeat, in any order and beside any other run.

They take and return small JSON values, since a scheduler keeps those in its database.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import Any, Self

from event_detection.database import Database, connect
from event_detection.deployment import Deployment
from event_detection.errors import UserError
from event_detection.pipeline.count import batches_to_count, count
from event_detection.pipeline.finish import finish
from event_detection.pipeline.inbox import InboxFile, may_be_cut_off, take_in, unread_files
from event_detection.pipeline.track import track
from event_detection.settings.load import load_settings
from event_detection.settings.settings import Settings
from event_detection.store.writer import writing
from event_detection.windows import DAY, Grid, cut, to_datetime, to_micros

log = logging.getLogger(__name__)

# A mapped task costs seconds to start, so there are few, and none for less than a fair share of work.
MAX_TASKS = 16
BYTES_PER_TASK = 16_000_000


@dataclass(frozen=True)
class Request:
    """What a run is asked to do. Times are microseconds."""

    # Without an end, a run takes in everything up to now.
    end: int | None = None
    # Track again from this time, even where that has been done.
    start: int | None = None
    by_hand: bool = True

    @classmethod
    def for_interval(cls, end: datetime) -> Self:
        # Airflow's subclass of datetime has an arithmetic of its own.
        return cls(to_micros(datetime.fromisoformat(end.isoformat())), by_hand=False)

    @classmethod
    def for_days(cls, first: str | None, last: str | None) -> Self:
        """UTC days, both included."""
        start, end = (
            to_micros(datetime.combine(date.fromisoformat(day), time())) if day else None for day in (first, last)
        )
        if start is not None and end is not None and start > end:
            raise UserError(f"The range starts on {first}, after its end on {last}. Swap the two.")
        return cls(None if end is None else end + DAY, start)

    def limit(self, grid: Grid) -> int:
        """A schedule stops at a window edge, and nothing reaches into the future, from where a store never returns."""
        if self.end is None or self.end > _now():
            return _now()
        if self.by_hand:
            return self.end
        return grid.start_of(grid.window_of(self.end))


@dataclass(frozen=True)
class Steps:
    db: Database
    deployment: Deployment
    settings: Settings
    request: Request

    def scan(self) -> list[list[str]]:
        """Shares of the unread files, each as its first and last name. Neighbours by name tend to be so in time."""
        files = self._unread_files()
        log.info("Files to read: %d.", len(files))
        weights = [file.weight for file in files]
        return [[files[share[0]].name, files[share[-1]].name] for share in _shares(weights, BYTES_PER_TASK)]

    def ingest(self, first: str, last: str) -> None:
        files = [file for file in self._unread_files() if first <= file.name <= last]
        if not self.request.by_hand:
            files = [file for file in files if not may_be_cut_off(file)]
        take_in(self.db, self.deployment.store, self.deployment.inbox, files, self.settings)

    def plan(self) -> list[list[list[int]]]:
        """Shares of the batches to count. A batch is its first window, and the one after its last."""
        if (start := self.request.start) is not None:
            with writing(self.deployment.store, self.db) as store:
                changed_from = store.manifest.changed_from
                store.manifest.changed_from = start if changed_from is None else min(start, changed_from)
                store.commit()
        batches = batches_to_count(self.db, self.deployment.store, self.settings, self._limit())
        shares = _shares([batch.weight for batch in batches], self.settings.resources.batch_snippets)
        return [[[batches[each].span.start, batches[each].span.stop] for each in share] for share in shares]

    def count(self, batches: list[list[int]]) -> None:
        for first, stop in batches:
            count(self.db, self.deployment.store, self.settings, range(first, stop))

    def track(self) -> None:
        with writing(self.deployment.store, self.db) as store:
            track(store, self.settings, self._limit(), lambda *done: log.info("Tracked %d of %d snippets.", *done))

    def publish(self) -> dict[str, Any]:
        """Returns what the run did, for those who wait on it."""
        done = finish(self.db, self.deployment.store, self.settings, self._limit())
        if done.silence:
            log.info("No events. %s", done.silence)
        return {
            "store": str(self.deployment.store),
            "changed_from": _iso(done.progress.tracked_from),
            "until": _iso(done.until),
            "new_snippets": done.progress.new_snippets,
            "rejected": done.progress.rejected,
            "events": done.events,
        }

    def _limit(self) -> int:
        return self.request.limit(self.settings.grid)

    def _unread_files(self) -> list[InboxFile]:
        """A file that was set aside gets another chance daily, when the settings change, and when a person asks."""
        config = self.deployment.config
        retry_before = max(
            _now() - (0 if self.request.by_hand else DAY), config.stat().st_mtime_ns // 1000 if config else 0
        )
        return unread_files(self.db, self.deployment.store, self.deployment.inbox, retry_before)


@contextmanager
def steps(request: Request) -> Iterator[Steps]:
    """On the store, inbox and settings that the environment names."""
    deployment = Deployment.from_environment()
    settings = load_settings(deployment.config)
    with connect(settings.resources) as db:
        yield Steps(db, deployment, settings, request)


def _shares(weights: list[int], fair: int) -> list[range]:
    """Runs of neighbours. Any two in a row outweigh the bound, which keeps their number within MAX_TASKS."""
    most = max(fair, -(-2 * sum(weights) // MAX_TASKS))
    return [range(first, last + 1) for first, last, _ in cut(enumerate(weights), most)]


def _now() -> int:
    return to_micros(datetime.now(UTC))


def _iso(micros: int | None) -> str | None:
    return None if micros is None else to_datetime(micros).isoformat()
