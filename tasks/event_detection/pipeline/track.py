"""Track: carries the detector through time, batch by batch. Each batch is committed, so a crash loses only one."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pyarrow as pa

from event_detection.arrays import Tables
from event_detection.describe.events import describe_events
from event_detection.detectors.contract import Detector
from event_detection.pipeline.count import counted_batch, discard_counts
from event_detection.pipeline.detectors import fingerprint, make_detector
from event_detection.pipeline.history import TaggedHistory
from event_detection.pipeline.plan import Batch, plan
from event_detection.settings.settings import Settings
from event_detection.store.checkpoints import load_checkpoint, rewind, save_checkpoint
from event_detection.store.writer import Store
from event_detection.track.recorder import Recorder
from event_detection.windows import Grid

log = logging.getLogger(__name__)

# Told how many snippets are done, and of how many.
OnProgress = Callable[[int, int], object]


def track(store: Store, settings: Settings, limit: int | None = None, on_progress: OnProgress | None = None) -> None:
    """Bring the derived tables up to `limit` (microseconds), replaying or rebuilding whatever is out of date."""
    started = time.perf_counter()
    manifest, grid = store.manifest, settings.grid
    digest = fingerprint(store.root, settings)
    todo = plan(store, settings, digest, limit)
    if manifest.checkpoints and manifest.fingerprint != digest:
        log.warning("Detection settings changed, so all events are rebuilt from the stored snippets.")
        manifest.progress.rebuilt = True
    if todo.batches or todo.resume is None:
        rewind(store, grid, todo.resume)
    manifest.fingerprint, manifest.limit, manifest.changed_from = digest, todo.limit, None
    manifest.working.detector, manifest.working.window_size = settings.detector, grid.size
    if todo.batches:
        start, earlier = grid.start_of(todo.batches[0].span.start), manifest.progress.tracked_from
        manifest.progress.tracked_from = start if earlier is None else min(start, earlier)
        _track_batches(store, settings, todo.batches, on_progress or (lambda *_: None))
        discard_counts(store.root)
    manifest.progress.track_seconds += time.perf_counter() - started
    store.commit()


def _track_batches(store: Store, settings: Settings, batches: list[Batch], on_progress: OnProgress) -> None:
    grid = settings.grid
    detector = make_detector(store.root, settings)
    store.manifest.working.reach = detector.reach * grid.size
    state = load_checkpoint(store)
    if state:
        detector.load(_section(state, "detector."))
    describe = partial(describe_events, store.db, settings, TaggedHistory(store))
    recorder = Recorder(store, grid, detector.reach, describe, _section(state, "ledger."))
    done, total = 0, sum(batch.snippets for batch in batches)
    on_progress(done, total)
    for batch, (snippets, counts) in zip(batches, _counted_ahead(store, detector, grid, batches), strict=True):
        findings = detector.track(store.db, snippets, counts, batch.span)
        recorder.record(findings, batch.span, is_last=batch is batches[-1])
        sections = {"detector.": detector.save(), "ledger.": recorder.state}
        state = {prefix + name: table for prefix, tables in sections.items() for name, table in tables.items()}
        save_checkpoint(store, batch.span.stop, state)
        store.manifest.working.until = grid.start_of(batch.span.stop)
        store.manifest.silence = "" if store.parts("timeline") else detector.explain_silence()
        store.commit()
        on_progress(done := done + batch.snippets, total)


def _counted_ahead(
    store: Store, detector: Detector, grid: Grid, batches: list[Batch]
) -> Iterator[tuple[pa.Table, Tables]]:
    """Counts the next batch on another core while this one is tracked."""
    counted = partial(counted_batch, store, store.db.for_thread(), detector, grid)
    with ThreadPoolExecutor(1) as pool:
        ahead = pool.submit(counted, batches[0].span)
        for batch in batches[1:]:
            current, ahead = ahead, pool.submit(counted, batch.span)
            yield current.result()
        yield ahead.result()


def _section(state: Tables, prefix: str) -> Tables:
    return {name.removeprefix(prefix): table for name, table in state.items() if name.startswith(prefix)}
