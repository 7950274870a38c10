"""The stored snippets that events learn their tags from."""

import numpy as np
import pyarrow as pa

from event_detection.arrays import to_numpy
from event_detection.store.writer import Store

MAX_KEPT_ROWS = 50_000


class TaggedHistory:
    """Where hashtags are rare, every batch searches the same past week for them. So a small find is kept."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.db = store.db.for_thread()
        self.kept: tuple[int, int, pa.Table] | None = None

    def __call__(self, start: int, stop: int) -> pa.Table:
        if self.kept is None:
            first, end, table = start, stop, self._read(start, stop)
        else:
            first, end, table = self.kept
            if start < first:
                first, table = start, pa.concat_tables([self._read(start, first), table])
            if stop > end:
                end, table = stop, pa.concat_tables([table, self._read(end, stop)])
        self.kept = (first, end, table) if len(table) <= MAX_KEPT_ROWS else None
        low, high = np.searchsorted(to_numpy(table["time"]), (start, stop)).tolist()
        return table.slice(low, high - low)

    def _read(self, start: int, stop: int) -> pa.Table:
        self.store.expose("snippets", start, stop, self.db)
        return self.db.table("store/tagged_snippets", start=start, stop=stop)
