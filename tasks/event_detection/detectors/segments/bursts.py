"""Scores segments against the stream's own past. The arithmetic is in `sql/segments/bursts.sql`."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy import sparse

from event_detection.arrays import Floats, Ints, empty_table, to_arrow, to_numpy
from event_detection.database import Database
from event_detection.settings.segments import SegmentsSettings
from event_detection.windows import DAY, Grid


@dataclass(frozen=True)
class Bursts:
    """A batch's bursty segments, numbered by window and then best first. One that bursts twice has two numbers."""

    windows: Ints
    texts: list[str]
    scores: Floats
    # Snippets by bursty segments: the weight of each in the snippets of its window that count as evidence.
    holders: sparse.csr_array


class Baseline:
    """Remembers, a day at a time, how many snippets held each segment. A window longer than a day counts as one."""

    def __init__(self, settings: SegmentsSettings, grid: Grid) -> None:
        self.settings = settings
        self.period = grid.windows_in(DAY)
        self.look_back = settings.history_days * self.period
        self.history = empty_table(key=pa.uint64(), window_no=pa.int64(), snippets=pa.int64())

    def advance(self, db: Database, batch: pa.Table, segments: pa.Table, uses: pa.Table, span: range) -> Bursts:
        """Find the span's bursts, and add the span to the past."""
        posts = db.table("segments/posts", batch=_numbered(batch, "snippet"))
        tables = {
            "segments": segments,
            "tallies": db.table("segments/tallies", posts=posts, uses=uses),
            "volumes": db.table("segments/volumes", posts=posts),
        }
        counts = db.table("segments/counts", history=self.history, **tables)
        oldest = span.stop - span.stop % self.period - self.look_back
        self.history = db.table("segments/history", counts=counts, period=self.period, oldest=oldest)
        ranked = db.table(
            "segments/bursts",
            counts=counts,
            period=self.period,
            look_back=self.look_back,
            min_users=self.settings.min_users,
            min_rise=self.settings.min_rise,
            **tables,
        )
        held = db.table("segments/holders", bursts=_numbered(ranked, "burst"), uses=uses, posts=posts)
        rows, columns, weights = map(to_numpy, held.columns)
        return Bursts(
            windows=to_numpy(ranked["window_no"]),
            texts=segments["text"].take(ranked["segment"]).to_pylist(),
            scores=to_numpy(ranked["score"]),
            holders=sparse.csr_array((weights.astype(np.int64), (rows, columns)), (len(batch), len(ranked))),
        )


def _numbered(table: pa.Table, column: str) -> pa.Table:
    return table.append_column(column, to_arrow(np.arange(len(table), dtype=np.int32)))
