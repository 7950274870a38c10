"""Collects what happens window by window, and hands it over as `Findings`."""

from collections import defaultdict
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from event_detection.arrays import to_lists, to_table
from event_detection.detectors.contract import Findings
from event_detection.detectors.stories.keys import Spellings
from event_detection.detectors.stories.sparse import NONE


class Journal:
    def __init__(self) -> None:
        # Rows belong to this window unless they name another.
        self.window_no = 0
        self._entries: dict[str, list[dict[str, NDArray[Any]]]] = defaultdict(list)

    def add(self, table: str, **columns: NDArray[Any]) -> None:
        """Note rows for a field of `Findings`, with words as numbers."""
        if rows := len(next(iter(columns.values()))):
            self._entries[table].append({"window_no": np.full(rows, self.window_no), **columns})

    def findings(self, spellings: Spellings) -> Findings:
        return Findings(**{name: _spelled(entries, spellings) for name, entries in self._entries.items()})


def _spelled(entries: list[dict[str, NDArray[Any]]], spellings: Spellings) -> pa.Table:
    columns: dict[str, Any] = {name: np.concatenate([each[name] for each in entries]) for name in entries[0]}
    if "keywords" in columns:
        filled = columns["keywords"] != NONE
        columns["keywords"] = to_lists(filled.sum(axis=1), spellings.of(columns["keywords"][filled]))
    if "word_a" in columns:
        words = [pc.utf8_lower(spellings.of(columns[name])) for name in ("word_a", "word_b")]
        columns["word_a"], columns["word_b"] = pc.min_element_wise(*words), pc.max_element_wise(*words)
    return to_table(**columns)
