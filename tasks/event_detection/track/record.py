"""What happened in a span, and how that becomes rows of the store's tables."""

from dataclasses import dataclass

import pyarrow as pa

from event_detection.detectors.contract import EVENTS_PER_WINDOW, Findings
from event_detection.store.writer import Store
from event_detection.windows import Grid


@dataclass(frozen=True)
class Record:
    span: range
    findings: Findings
    # Those of the findings, with each event's new and total snippets.
    sightings: pa.Table
    # The events that were open at some point of the span.
    ledger: pa.Table
    # The snippets that describe events, by event, time and id.
    samples: pa.Table


def prepare_storing(store: Store, grid: Grid) -> None:
    store.db.define("track/macros", size=grid.size, offset=grid.offset, events_per_window=EVENTS_PER_WINDOW)


def store_windows(store: Store, record: Record) -> None:
    findings = record.findings
    store.append("pair_counts", "track/pair_counts", pair_counts=findings.pair_counts)
    store.append("boxes", "track/boxes", boxes=findings.boxes)
    store.append("timeline", "track/timeline", sightings=record.sightings)
    moves = {"joins": findings.joins, "leaves": findings.leaves, "merged": findings.merges}
    store.append("memberships", "track/memberships", **moves, ledger=record.ledger)


def store_events(store: Store, record: Record, descriptions: pa.Table) -> None:
    last_window = record.span.stop - 1
    store.db.create(
        "described", "track/events", ledger=record.ledger, last_window=last_window, descriptions=descriptions
    )
    store.append("closed_events", "track/events_by_state", closed=True)
    store.truncate("open_events", None)
    store.append("open_events", "track/events_by_state", closed=False)
