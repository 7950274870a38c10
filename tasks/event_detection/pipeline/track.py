"""Track: carries the detector through time, batch by batch. Each batch is committed, so a crash loses only one."""

import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from itertools import accumulate

from event_detection.pipeline.conveyor import BATCHES_AT_ONCE, Outcome, convey
from event_detection.pipeline.count import discard_counts
from event_detection.pipeline.detectors import fingerprint, make_detector
from event_detection.pipeline.interpreter import tuned_interpreter
from event_detection.pipeline.plan import Batch, plan
from event_detection.settings.settings import Settings
from event_detection.store.checkpoints import add_checkpoint, read_state, rewind
from event_detection.store.writer import Store
from event_detection.track.record import prepare_storing, store_events, store_windows

log = logging.getLogger(__name__)

# Told how many snippets are done, and of how many.
OnProgress = Callable[[int, int], object]


def track(
    store: Store,
    settings: Settings,
    limit: int | None = None,
    on_progress: OnProgress | None = None,
    on_last_window: Callable[[], object] = lambda: None,
) -> None:
    """Bring the derived tables up to `limit` (microseconds), replaying or rebuilding whatever is out of date.

    `on_last_window` is called once all windows are stored. Describing what is left cannot keep every core busy.
    """
    started = time.perf_counter()
    manifest, grid = store.manifest, settings.grid
    digest = fingerprint(store.root, settings)
    todo = plan(store, settings, digest, limit)
    if manifest.checkpoints and manifest.fingerprint != digest:
        log.warning("Detection settings or the release changed, so all events are rebuilt from the stored snippets.")
        manifest.progress.rebuilt = True
    if todo.batches or todo.resume is None:
        rewind(store, grid, todo.resume)
    manifest.fingerprint, manifest.limit, manifest.changed_from = digest, todo.limit, None
    manifest.working.detector, manifest.working.window_size = settings.detector, grid.size
    if todo.batches:
        start, earlier = grid.start_of(todo.batches[0].span.start), manifest.progress.tracked_from
        manifest.progress.tracked_from = start if earlier is None else min(start, earlier)
        _track_batches(store, settings, todo.batches, on_progress or (lambda *_: None), on_last_window)
        discard_counts(store.root)
    manifest.progress.track_seconds += time.perf_counter() - started
    store.commit()


def _track_batches(
    store: Store,
    settings: Settings,
    batches: list[Batch],
    on_progress: OnProgress,
    on_last_window: Callable[[], object],
) -> None:
    grid, manifest = settings.grid, store.manifest
    detector = make_detector(store.root, settings)
    manifest.working.reach = detector.reach * grid.size
    if state := read_state(store, "detector"):
        detector.load(state)
    prepare_storing(store, grid)
    progress = list(accumulate(batch.snippets for batch in batches))
    on_progress(0, progress[-1])
    undescribed: deque[tuple[Outcome, int]] = deque()

    def commit_oldest() -> None:
        oldest, committed = undescribed.popleft()
        _commit(store, oldest)
        on_progress(committed, progress[-1])

    with tuned_interpreter(), closing(convey(store, settings, detector, batches)) as outcomes:
        for outcome, done in zip(outcomes, progress, strict=True):
            # Windows need not wait for earlier descriptions: after a crash, `rewind` cuts off those past a checkpoint.
            store_windows(store, outcome.record)
            manifest.working.until = grid.start_of(outcome.record.span.stop)
            undescribed.append((outcome, done))
            if done == progress[-1]:
                on_last_window()
            most_waiting = 0 if done == progress[-1] else BATCHES_AT_ONCE - 1
            while len(undescribed) > most_waiting or (undescribed and undescribed[0][0].descriptions.done()):
                commit_oldest()


def _commit(store: Store, outcome: Outcome) -> None:
    store_events(store, outcome.record, outcome.descriptions.result())
    add_checkpoint(store, outcome.record.span.stop, outcome.state_files)
    store.manifest.silence = "" if store.parts("timeline") else outcome.silence
    store.commit()
