"""Takes batches through count, track, record and describe. The stages have threads, so several batches move at once."""

import os
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass

import pyarrow as pa

from event_detection.arrays import Tables
from event_detection.describe.events import describe_events
from event_detection.detectors.contract import Detector, Findings
from event_detection.pipeline.count import counted_batch
from event_detection.pipeline.history import TaggedHistory
from event_detection.pipeline.plan import Batch
from event_detection.settings.settings import Settings
from event_detection.store.checkpoints import read_state, write_state
from event_detection.store.writer import Store
from event_detection.track.record import Record
from event_detection.track.recorder import Recorder

BATCHES_AT_ONCE = 3


@dataclass(frozen=True)
class Outcome:
    record: Record
    descriptions: Future[pa.Table]
    # For a checkpoint to name.
    state_files: dict[str, str]
    silence: str


def convey(
    store: Store, settings: Settings, detector: Detector, batches: list[Batch]
) -> Generator[Outcome, None, None]:
    """In order. Nothing here changes the manifest. Close the iterator to stop the threads."""
    recorder = Recorder(store, settings.grid, detector.reach, read_state(store, "ledger"))
    history, tracking_db = TaggedHistory(store), store.db.for_thread()

    def track(span: range, counted: Future[tuple[pa.Table, Tables]]) -> tuple[pa.Table, Findings, dict[str, str], str]:
        snippets, counts = counted.result()
        findings = detector.track(tracking_db, snippets, counts, span)
        return snippets, findings, write_state(store, "detector", detector.save()), detector.explain_silence()

    def record(span: range, tracked: Future[tuple[pa.Table, Findings, dict[str, str], str]]) -> Outcome:
        snippets, findings, state_files, silence = tracked.result()
        record = recorder.record(snippets, findings, span, is_last=span == batches[-1].span)
        history.note(settings.grid.start_of(span.start), settings.grid.start_of(span.stop), snippets)
        descriptions = describing.submit(describe_events, settings, history, record.samples)
        return Outcome(record, descriptions, state_files | write_state(store, "ledger", recorder.state), silence)

    # Windows that are larger than a batch take enough memory one at a time.
    is_small = max(batch.weight for batch in batches) <= settings.resources.batch_snippets
    # Counting thins out as describing begins. On shared threads, one reuses the memory that the other has freed.
    describing = ThreadPoolExecutor(min(os.cpu_count() or 1, BATCHES_AT_ONCE) if is_small else 1)
    counting = describing if is_small else ThreadPoolExecutor(1)
    tracking, recording = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
    pending: deque[Future[Outcome]] = deque()
    with ExitStack() as stack:
        if is_small and len(batches) >= BATCHES_AT_ONCE:
            stack.enter_context(store.db.leaving_cores(BATCHES_AT_ONCE - 1))
        for pool in (describing, recording, tracking, counting):
            stack.callback(pool.shutdown, cancel_futures=True)
        for batch in batches:
            counted = counting.submit(counted_batch, store, store.db.for_thread(), detector, settings.grid, batch.span)
            pending.append(recording.submit(record, batch.span, tracking.submit(track, batch.span, counted)))
            if len(pending) == BATCHES_AT_ONCE:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
