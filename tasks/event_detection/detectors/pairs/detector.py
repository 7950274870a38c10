"""The `pairs` detector: SQL counts the pairs, and Python carries the boxes through time."""

from collections.abc import Collection, Iterator

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from event_detection.arrays import (
    Ints,
    Tables,
    halves,
    narrowed,
    offsets_of,
    pair_keys,
    rows_at,
    rows_of,
    to_arrow,
    to_numpy,
    to_strings,
    to_table,
)
from event_detection.database import Database
from event_detection.detectors.contract import Findings
from event_detection.detectors.pairing import frequent_pairs, holders_of
from event_detection.detectors.pairs.boxes import Boxes
from event_detection.detectors.pairs.candidates import Pairs, distinct_pairs
from event_detection.detectors.pairs.identity import NO_EVENT, succeed
from event_detection.detectors.pairs.steps import Step, findings_of
from event_detection.numbering import number, places_in
from event_detection.settings.pairs import PairsSettings
from event_detection.text.patterns import pattern_tokens


class PairsDetector:
    reach = 0
    needs_time_order = False

    def __init__(self, settings: PairsSettings, stop_words: Collection[str]) -> None:
        self.settings = settings
        self.stop_words = stop_words
        none, words = np.zeros(0, np.int64), to_strings([])
        self.state = {
            "boxes": to_table(word_a=words, word_b=words, size=none, last_window=none, event=none, overlaps=none),
            # Those of each box with later ones, box after box.
            "overlaps": to_table(box=none, snippets=none),
        }

    def count(self, db: Database, batch: pa.Table) -> Tables:
        tokens = pattern_tokens(
            batch["content"],
            self.settings.regex_pattern,
            self.stop_words,
            self.settings.min_word_length,
            in_order=False,
        )
        rows, word_ids = tokens.first(self.settings.max_words).sets()
        window_nos, windows = number(to_numpy(batch["window_no"]))
        fewest = np.full(len(window_nos), self.settings.significance_threshold)
        significant = frequent_pairs(db, windows, rows, word_ids, fewest)
        one, other = (tokens.vocabulary.take(to_arrow(ids)) for ids in halves(to_numpy(significant["pair"])))
        return {
            "words": to_table(row_no=rows, word=word_ids),
            "vocabulary": to_table(text=tokens.vocabulary),
            "significant": to_table(word_a=one, word_b=other),
        }

    def steps(self, batch: pa.Table, counts: Tables, span: range) -> Iterator[Step]:
        """Each window in which a box is open or closes."""
        pairs, slots = distinct_pairs(self.state["boxes"], counts["significant"])
        holders = _holders(len(batch), counts, pairs)
        boxes, events = self._unpack(len(pairs), slots[: len(self.state["boxes"])])
        order = np.argsort(to_numpy(batch["window_no"]), kind="stable")
        windows = to_numpy(batch["window_no"]).take(order)
        window = span.start
        while window < span.stop:
            start, stop = np.searchsorted(windows, (window, window + 1))
            live_events = np.unique(events[boxes.sizes > 0])
            if start == stop and not len(live_events):
                window = int(windows[start]) if start < len(windows) else span.stop
                continue
            pair_counts, members = boxes.advance(window, holders[order[start:stop]], self.settings)
            open_boxes = np.flatnonzero(boxes.sizes)
            sizes = boxes.sizes[open_boxes]
            groups = boxes.groups(self.settings.similarity_threshold)[open_boxes]
            succession = succeed(window, live_events, events[open_boxes], groups, sizes)
            events.fill(NO_EVENT)
            events[open_boxes] = succession.events
            yield Step(
                window=window,
                pairs=pairs,
                boxes=open_boxes,
                events=succession.events,
                sizes=sizes,
                counts=pair_counts[open_boxes],
                member_rows=order[start:stop].take(rows_of(members)),
                member_boxes=members.indices,
                merged=succession.merged,
                survivors=succession.survivors,
                closed=succession.closed,
            )
            window += 1
        self._pack(pairs, boxes, events)

    def track(self, db: Database, batch: pa.Table, counts: Tables, span: range) -> Findings:
        return findings_of(list(self.steps(batch, counts, span)), to_numpy(batch["snippet_id"]))

    def save(self) -> Tables:
        return self.state

    def load(self, state: Tables) -> None:
        self.state = state

    def explain_silence(self) -> str:
        return (
            f"No pair of words was in {self.settings.significance_threshold} snippets of one window. "
            "Try a longer --window, or a lower significance_threshold under [pairs]."
        )

    def _unpack(self, pairs: int, slots: Ints) -> tuple[Boxes, Ints]:
        """The carried boxes, in their slots among this batch's pairs. Both are in the order of their words."""

        def spread(column: str, default: int) -> NDArray[np.int64]:
            values = np.full(pairs, default)
            values[slots] = to_numpy(self.state["boxes"][column])
            return values

        others, shared = map(to_numpy, self.state["overlaps"].columns)
        starts = offsets_of(spread("overlaps", 0)).astype(np.int32)
        overlaps = sparse.csr_array((shared.astype(np.int32), slots.take(others), starts), (pairs, pairs))
        return Boxes(spread("size", 0), spread("last_window", 0), overlaps), spread("event", NO_EVENT)

    def _pack(self, pairs: Pairs, boxes: Boxes, events: Ints) -> None:
        slots = np.flatnonzero(boxes.sizes)
        # Overlaps are most of a checkpoint.
        numbers = narrowed(offsets_of(boxes.sizes > 0))[:-1]
        overlaps = boxes.overlaps
        self.state = {
            "boxes": to_table(
                **pairs.words(slots),
                size=boxes.sizes[slots],
                last_window=boxes.last_windows[slots],
                event=events[slots],
                overlaps=np.diff(overlaps.indptr)[slots],
            ),
            "overlaps": to_table(box=numbers.take(overlaps.indices), snippets=narrowed(overlaps.data)),
        }


def _holders(snippets: int, counts: Tables, pairs: Pairs) -> sparse.csr_array:
    """Which snippet holds which pair."""
    word_of_rank = rows_at(places_in(counts["vocabulary"]["text"], pairs.spellings), len(pairs.spellings))
    first, second = np.sort(word_of_rank[pairs.ranks], axis=0)
    # The batch may lack a word of a carried pair.
    possible = np.flatnonzero(first >= 0)
    rows, places = holders_of(pair_keys(first, second)[possible], *map(to_numpy, counts["words"].columns))
    starts = offsets_of(np.bincount(rows, minlength=snippets)).astype(np.int32)
    return sparse.csr_array(
        (np.ones(len(rows), np.int32), possible.astype(np.int32)[places], starts), (snippets, len(pairs))
    )
