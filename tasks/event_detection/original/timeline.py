"""The `pairs` detector's steps as the original's boxes, which list their snippets since birth."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from event_detection.arrays import to_strings, to_table
from event_detection.corpus import Snippet
from event_detection.database import Database
from event_detection.detectors.pairs.detector import PairsDetector
from event_detection.detectors.pairs.steps import Step
from event_detection.settings.settings import Settings
from event_detection.windows import SECOND, Grid

# A longer run of windows without a box is left out, so that one stray date does not print millions of headers.
MAX_QUIET_WINDOWS = 10_000

WordPair = tuple[str, str]


@dataclass(eq=False)
class Box:
    """A word pair and its snippets, from the window of its birth to the last window that fed it."""

    start_time: datetime
    end_time: datetime
    word_pair: WordPair
    snippets: list[Snippet]

    def __repr__(self) -> str:
        return (
            f"Box(word_pair={self.word_pair}, num_docs={len(self.snippets)}, "
            f"start_time={self.start_time}, end_time={self.end_time})"
        )


Window = tuple[datetime, datetime, list[tuple[list[WordPair], list[Box]]]]


def box_timeline(
    db: Database, snippets: list[Snippet], settings: Settings, stop_words: Collection[str]
) -> Iterator[Window]:
    """Windows are anchored on the first snippet given, and extend backwards from it too. Times are local."""
    if not snippets:
        return
    grid = Grid(settings.grid.size, round(snippets[0].timestamp * SECOND))
    snippets = sorted(snippets, key=lambda snippet: snippet.timestamp)
    windows = [grid.window_of(round(snippet.timestamp * SECOND)) for snippet in snippets]
    batch = to_table(window_no=np.array(windows), content=to_strings([snippet.content for snippet in snippets]))
    detector = PairsDetector(settings.pairs, stop_words)
    span = range(windows[0], windows[-1] + 1)

    def edges(window: int) -> tuple[datetime, datetime]:
        start, end = (datetime.fromtimestamp(grid.start_of(each) / SECOND) for each in (window, window + 1))
        return start, end

    def quiet(gap: range) -> Iterator[Window]:
        return ((*edges(window), []) for window in (gap if len(gap) <= MAX_QUIET_WINDOWS else ()))

    boxes: dict[int, Box] = {}
    next_window = span.start
    for step in detector.steps(batch, detector.count(db, batch), span):
        yield from quiet(range(next_window, step.window))
        next_window = step.window + 1
        boxes = _updated(boxes, step, snippets, *edges(step.window))
        events = defaultdict(list)
        for event, box in zip(step.events.tolist(), boxes.values(), strict=True):
            events[event].append(box)
        yield *edges(step.window), [([box.word_pair for box in group], group) for group in events.values()]
    yield from quiet(range(next_window, span.stop))


def _updated(
    boxes: dict[int, Box], step: Step, snippets: list[Snippet], start: datetime, end: datetime
) -> dict[int, Box]:
    """New objects for the boxes that grew, so that an earlier window never shows a later snippet."""
    gains = defaultdict(list)
    for row, slot in zip(step.member_rows.tolist(), step.member_boxes.tolist(), strict=True):
        gains[slot].append(snippets[row])
    updated = {}
    words_a, words_b = step.pairs.words(step.boxes).values()
    for row, slot in enumerate(step.boxes.tolist()):
        box = boxes.get(slot) or Box(start, end, (words_a[row].as_py(), words_b[row].as_py()), [])
        updated[slot] = Box(box.start_time, end, box.word_pair, box.snippets + gains[slot]) if slot in gains else box
    return updated
