"""A cache for a function of words, asked a column at a time. `lru_cache` would cost a word as much as its stemming."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from event_detection.arrays import rows_at, to_arrow, to_strings
from event_detection.numbering import places_in

# Every call searches all the known words. Past this size, about half a million of them, only its own stay.
MOST_BYTES = 8_000_000


class Remembering:
    """Threads may share it. At worst, one forgets what another has just added."""

    def __init__(self, function: Callable[[str], str]) -> None:
        self._function = function
        self._memory = to_strings([]), to_strings([])

    def __call__(self, words: pa.Array) -> pa.Array:
        """The result for each of these distinct words."""
        (known, results), words = self._memory, words.cast(pa.large_string())
        rows = rows_at(places_in(known, words), len(words))
        new = np.flatnonzero(rows < 0)
        rows[new] = len(known) + np.arange(len(new))
        new_words = words.take(to_arrow(new))
        known = pa.concat_arrays([known, new_words])
        results = pa.concat_arrays([results, to_strings(list(map(self._function, new_words.to_pylist())))])
        found = results.take(to_arrow(rows))
        self._memory = (known, results) if known.nbytes <= MOST_BYTES else (words, found)
        return found
