"""The stored snippets that events learn their tags from."""

from threading import Lock

import numpy as np
import pyarrow as pa

from event_detection.arrays import to_arrow, to_numpy
from event_detection.store.order import in_time_order
from event_detection.store.writer import Store
from event_detection.tags.labels import may_have_tags
from event_detection.tags.past import lessons, thinned
from event_detection.windows import BEGINNING

MAX_KEPT_ROWS = 50_000


class TaggedHistory:
    """Every batch searches the same past. So what was found, or passed by in a batch, is kept while it is small."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.db = store.db.for_thread()
        self.lock = Lock()
        self.start = self.stop = BEGINNING
        # Together they cover that span. Many streams never ask, so snippets become lessons only when one does.
        self.taught: list[pa.Table] = []
        self.unread: list[pa.Table] = []

    def note(self, start: int, stop: int, batch: pa.Table) -> None:
        """`batch` holds all snippets between these times. Call it before asking about them."""
        tagged = batch.select(["time", "snippet_id", "content", "tags"]).filter(to_arrow(may_have_tags(batch)))
        tagged = thinned(in_time_order(tagged))
        with self.lock:
            if start != self.stop or sum(map(len, self.taught + self.unread)) > MAX_KEPT_ROWS:
                self.start, self.taught, self.unread = start, [], []
            self.unread.append(tagged)
            self.stop = stop

    def __call__(self, start: int, stop: int) -> pa.Table:
        with self.lock:
            if start < self.start:
                self.store.expose("snippets", start, self.start, self.db)
                self.taught.insert(0, lessons(self.db.table("store/tagged_snippets", start=start, stop=self.start)))
                self.start = start
            self.taught, self.unread = [*self.taught, *map(lessons, self.unread)], []
            table = pa.concat_tables(self.taught)
        low, high = np.searchsorted(to_numpy(table["time"]), (start, stop)).tolist()
        return table.slice(low, high - low)
