"""The stored snippets that events learn their tags from."""

import numpy as np
import pyarrow as pa

from event_detection.arrays import to_arrow, to_numpy
from event_detection.store.writer import Store
from event_detection.tags.labels import may_have_tags
from event_detection.tags.stream import thinned

MAX_KEPT_ROWS = 50_000
COLUMNS = ["time", "snippet_id", "content", "tags"]


class TaggedHistory:
    """Every batch searches the same past. So what was found, or passed by in a batch, is kept while it is small."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.db = store.db.for_thread()
        self.kept: tuple[int, int, pa.Table] | None = None

    def note(self, start: int, stop: int, batch: pa.Table) -> None:
        """`batch` holds all snippets between these times, in order."""
        tagged = thinned(batch.select(COLUMNS).filter(to_arrow(may_have_tags(batch))))
        if self.kept and self.kept[1] == start:
            start, tagged = self.kept[0], pa.concat_tables([self.kept[2], tagged])
        self._keep(start, stop, tagged)

    def __call__(self, start: int, stop: int) -> pa.Table:
        first, end, table = self.kept or (start, stop, self._read(start, stop))
        if start < first:
            first, table = start, pa.concat_tables([self._read(start, first), table])
        if stop > end:
            end, table = stop, pa.concat_tables([table, self._read(end, stop)])
        self._keep(first, end, table)
        low, high = np.searchsorted(to_numpy(table["time"]), (start, stop)).tolist()
        return table.slice(low, high - low)

    def _keep(self, start: int, stop: int, table: pa.Table) -> None:
        self.kept = (start, stop, table) if len(table) <= MAX_KEPT_ROWS else None

    def _read(self, start: int, stop: int) -> pa.Table:
        self.store.expose("snippets", start, stop, self.db)
        return thinned(self.db.table("store/tagged_snippets", start=start, stop=stop))
