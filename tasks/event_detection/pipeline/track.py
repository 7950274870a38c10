"""Track: carries the detector through time, batch by batch. Each batch is committed, so a crash loses only one."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import accumulate

import pyarrow as pa

from event_detection.describe.events import describe_events
from event_detection.detectors.contract import Findings
from event_detection.pipeline.count import counted_batch, discard_counts
from event_detection.pipeline.detectors import fingerprint, make_detector
from event_detection.pipeline.history import TaggedHistory
from event_detection.pipeline.interpreter import tuned_interpreter
from event_detection.pipeline.plan import Batch, plan
from event_detection.settings.settings import Settings
from event_detection.store.checkpoints import add_checkpoint, read_state, rewind, write_state
from event_detection.store.writer import Store
from event_detection.track.recorder import Recorder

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
    """While one batch is tracked, the next is counted and the last recorded, each on a thread of its own."""
    grid, manifest = settings.grid, store.manifest
    detector = make_detector(store.root, settings)
    manifest.working.reach = detector.reach * grid.size
    if state := read_state(store, "detector"):
        detector.load(state)
    describe = partial(describe_events, settings, TaggedHistory(store))
    recorder = Recorder(store, grid, detector.reach, describe, read_state(store, "ledger"))
    counted, db = partial(counted_batch, store, store.db.for_thread(), detector, grid), store.db.for_thread()
    done = [0, *accumulate(batch.snippets for batch in batches)]

    def record(number: int, snippets: pa.Table, findings: Findings, state_files: dict[str, str], silence: str) -> None:
        span = batches[number].span
        recorder.record(snippets, findings, span, is_last=number == len(batches) - 1)
        add_checkpoint(store, span.stop, state_files | write_state(store, "ledger", recorder.state))
        manifest.working.until = grid.start_of(span.stop)
        manifest.silence = "" if store.parts("timeline") else silence
        store.commit()
        on_progress(done[number + 1], done[-1])

    with tuned_interpreter(), ThreadPoolExecutor(1) as counter, ThreadPoolExecutor(1) as writer:
        counting, recording = counter.submit(counted, batches[0].span), writer.submit(on_progress, 0, done[-1])
        for number, batch in enumerate(batches):
            snippets, counts = counting.result()
            if number + 1 < len(batches):
                counting = counter.submit(counted, batches[number + 1].span)
            findings = detector.track(db, snippets, counts, batch.span)
            state_files = write_state(store, "detector", detector.save())
            recording.result()
            recording = writer.submit(record, number, snippets, findings, state_files, detector.explain_silence())
        recording.result()
