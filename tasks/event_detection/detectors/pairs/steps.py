"""What the boxes did in each window, and the findings that follow from it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from event_detection.arrays import (
    Ints,
    best_of,
    halves,
    order_by_group,
    pair_keys,
    starts_run,
    to_arrow,
    to_lists,
    to_table,
)
from event_detection.detectors.contract import Findings
from event_detection.detectors.pairs.candidates import Pairs
from event_detection.numbering import number

KEYWORDS = 8


@dataclass(frozen=True)
class Step:
    """One window. Boxes are numbered by the slots of `pairs`, and snippets by the rows of the batch."""

    window: int
    pairs: Pairs
    boxes: Ints
    events: Ints
    sizes: Ints
    counts: Ints
    member_rows: Ints
    member_boxes: Ints
    merged: Ints
    survivors: Ints
    closed: Ints


def findings_of(steps: list[Step], snippet_ids: Ints) -> Findings:
    if not steps:
        return Findings()

    def stack(names: str, columns_of: Callable[[Step], tuple[Ints, ...]]) -> dict[str, Ints]:
        parts = [columns_of(step) for step in steps]
        windows = np.repeat([step.window for step in steps], [len(part[0]) for part in parts])
        return {"window_no": windows} | dict(
            zip(names.split(), map(np.concatenate, zip(*parts, strict=True)), strict=True)
        )

    pairs = steps[0].pairs
    boxes = stack("slot event size snippets", lambda step: (step.boxes, step.events, step.sizes, step.counts))
    words = pairs.words(boxes["slot"])
    pair_counts = to_table(window_no=boxes["window_no"], **words, snippets=boxes["snippets"])
    return Findings(
        pair_counts=pair_counts.filter(to_arrow(boxes["snippets"] > 0)),
        boxes=to_table(window_no=boxes["window_no"], **words, event=boxes["event"]),
        sightings=_sightings(pairs, boxes),
        merges=to_table(**stack("event survivor", lambda step: (step.merged, step.survivors))),
        joins=to_table(**stack("event snippet_id", lambda step: _joins(step, snippet_ids))),
        closings=to_table(**stack("event", lambda step: (step.closed,))),
    )


def _joins(step: Step, snippet_ids: Ints) -> tuple[Ints, Ints]:
    events, numbers = np.unique(step.events, return_inverse=True)
    number_of_box = np.zeros(len(step.pairs), np.int64)
    number_of_box[step.boxes] = numbers
    joined = number_of_box[step.member_boxes]
    keys = pair_keys(joined, step.member_rows).take(order_by_group(joined))
    owners, rows = halves(keys[starts_run(keys)])
    return events[owners], snippet_ids[rows]


def _sightings(pairs: Pairs, boxes: dict[str, Ints]) -> pa.Table:
    """Each event in each window, named by the words of its fullest boxes."""
    _, events = np.unique(boxes["event"], return_inverse=True)
    _, firsts, sightings = np.unique(pair_keys(boxes["window_no"], events), return_index=True, return_inverse=True)
    keys, inverse = number(pair_keys(np.tile(sightings, 2), pairs.ranks[:, boxes["slot"]].ravel()))
    owners, words = halves(keys)
    best = best_of(owners, np.bincount(inverse, np.tile(boxes["size"], 2)).astype(np.int64), KEYWORDS)
    keywords = pairs.spellings.take(to_arrow(words[best]))
    return to_table(
        window_no=boxes["window_no"][firsts],
        event=boxes["event"][firsts],
        keywords=to_lists(np.bincount(owners[best], minlength=len(firsts)), keywords),
        score=pa.nulls(len(firsts), pa.float64()),
    )
