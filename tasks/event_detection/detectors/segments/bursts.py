"""Scores segments against the stream's own past. The arithmetic is in `sql/segments/bursts.sql`."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy import sparse

from event_detection.arrays import Ints, Tables, empty_table, to_arrow, to_numpy
from event_detection.database import Database
from event_detection.settings.segments import SegmentsSettings
from event_detection.windows import DAY, Grid


class Baseline:
    """Remembers, a day at a time, how many snippets held each segment. A window longer than a day counts as one."""

    def __init__(self, settings: SegmentsSettings, grid: Grid) -> None:
        self.settings = settings
        self.period = grid.windows_in(DAY)
        self.look_back = settings.history_days * self.period
        self.history = empty_table(key=pa.uint64(), window_no=pa.int64(), snippets=pa.int64())

    def advance(self, db: Database, counts: Tables, span: range) -> pa.Table:
        """The span's bursty segments: `window_no`, `segment` and `score`, by window and then best first."""
        tables = {name: counts[name] for name in ("tallies", "volumes", "segments")}
        known = db.table("segments/counts", history=self.history, **tables)
        oldest = span.stop - span.stop % self.period - self.look_back
        self.history = db.table("segments/history", counts=known, period=self.period, oldest=oldest)
        return db.table(
            "segments/bursts",
            counts=known,
            period=self.period,
            look_back=self.look_back,
            min_users=self.settings.min_users,
            min_rise=self.settings.min_rise,
            **tables,
        )


@dataclass(frozen=True)
class Bursts:
    """A batch's bursty segments, numbered by window and then best first. One that bursts twice has two numbers."""

    windows: Ints
    texts: list[str]
    # Snippets by bursty segments: the weight of each in the snippets of its window that count as evidence.
    holders: sparse.csr_array


def locate(db: Database, ranked: pa.Table, counts: Tables, snippets: int) -> Bursts:
    """Finds the snippets behind what `Baseline.advance` returned."""
    bursts = ranked.append_column("burst", to_arrow(np.arange(len(ranked), dtype=np.int32)))
    held = db.table("segments/holders", bursts=bursts, uses=counts["uses"], posts=counts["posts"])
    rows, columns, weights = map(to_numpy, held.columns)
    return Bursts(
        windows=to_numpy(ranked["window_no"]),
        texts=counts["segments"]["text"].take(ranked["segment"]).to_pylist(),
        holders=sparse.csr_array((weights.astype(np.int64), (rows, columns)), (snippets, len(ranked))),
    )
