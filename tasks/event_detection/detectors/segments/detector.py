"""The `segments` detector. Only `Events` goes window by window; every other step takes a whole batch at once."""

from itertools import groupby
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from event_detection.arrays import Ints, Tables, to_arrow, to_numpy, to_strings, to_table
from event_detection.database import Database
from event_detection.detectors.contract import Findings
from event_detection.detectors.segments.bursts import Baseline, Bursts
from event_detection.detectors.segments.clusters import Clusters, find_clusters, members_of, newsworthiness_of
from event_detection.detectors.segments.events import Events, Profile, from_rows, to_rows
from event_detection.detectors.segments.segmentation import Segmenter, readable
from event_detection.detectors.segments.similarity import similarities
from event_detection.settings.segments import SegmentsSettings
from event_detection.wiki.lexicon import Lexicon
from event_detection.windows import HOUR, Grid

MIN_COSINE_TO_JOIN = 0.35


class SegmentsDetector:
    reach = 0
    needs_time_order = True

    def __init__(self, settings: SegmentsSettings, grid: Grid, stop_words: frozenset[str], lexicon: Path) -> None:
        self.settings = settings
        self.grid = grid
        self.lexicon = Lexicon(lexicon)
        self.segmenter = Segmenter(self.lexicon, settings.hashtag_weight, stop_words)
        self.baseline = Baseline(settings, grid)
        self.live: list[Profile] = []
        self.bursts_seen = 0

    def count(self, db: Database, batch: pa.Table) -> Tables:
        segments, uses = self.segmenter.segment(db, batch)
        return {"segments": segments, "uses": uses.append_column("window_no", batch["window_no"].take(uses["snippet"]))}

    def track(self, db: Database, batch: pa.Table, counts: Tables, span: range) -> Findings:
        # A connection of its own keeps the names of these tables clear of the pipeline's.
        db = db.for_thread()
        bursts = self.baseline.advance(db, batch, counts["segments"], counts["uses"], span)
        self.bursts_seen += len(bursts.texts)
        similarity = similarities(bursts.holders, counts["uses"], counts["segments"]["text"], self.slots(batch))
        newsworthiness = newsworthiness_of(db, self.lexicon, bursts.texts)
        clusters = find_clusters(similarity, bursts.windows, newsworthiness, self.settings)
        members = members_of(bursts.holders, clusters.labels, self.settings.min_users)

        events = Events(self.grid.windows_in(self.settings.keepalive_hours * HOUR), self.live)
        cluster_events = _place(events, bursts, members)
        events.close(span.stop - 1)
        self.live = list(events.live.values())

        profiles = to_rows(events.profiles())
        joins = _joins(db, batch, counts, profiles, members, cluster_events)
        links = _links(bursts, clusters, members, cluster_events)
        closed = to_rows(events.closed)
        return Findings(
            pair_counts=links.drop_columns("event"),
            boxes=links.drop_columns("snippets"),
            sightings=db.table("segments/sightings", joins=joins, profiles=profiles),
            joins=joins,
            closings=to_table(window_no=closed["stop_window"], event=closed["event"]),
        )

    def slots(self, batch: pa.Table) -> Ints:
        """Numbers the snippets' sub-windows through the batch."""
        windows, within = np.divmod(to_numpy(batch["time"]) - self.grid.offset, self.grid.size)
        parts = windows * self.settings.sub_windows + within * self.settings.sub_windows // self.grid.size
        return np.cumsum(np.diff(parts, prepend=parts[:1]) != 0)

    def save(self) -> Tables:
        return {"history": self.baseline.history, "events": to_rows(self.live)}

    def load(self, state: Tables) -> None:
        self.baseline.history = state["history"]
        self.live = from_rows(state["events"])
        self.bursts_seen = 0

    def explain_silence(self) -> str:
        if not self.bursts_seen:
            return (
                "No Wikipedia title or hashtag rose clearly above its usual rate. That takes a lexicon in the texts' "
                "language, and a quieter time to compare with. Try a longer --window, or --detector stories."
            )
        return (
            f"Segments rose above their usual rate, but no {self.settings.min_segments} of them belonged together. "
            "Try a longer --window, a lower min_segments under [segments], or --detector stories."
        )


def _place(events: Events, bursts: Bursts, members: sparse.csr_array) -> Ints:
    """The event of each cluster that has members. In a window, the largest cluster chooses first."""
    sizes = np.diff(members.indptr)
    clusters = np.flatnonzero(sizes)
    clusters = clusters[np.lexsort((-sizes[clusters], bursts.windows[clusters]))]
    held = (members @ bursts.holders.sign()).tolil()
    cluster_events = np.zeros(len(sizes), np.int64)
    for window, group in groupby(clusters.tolist(), bursts.windows.item):
        numbers = list(group)
        weights = [
            {bursts.texts[burst]: n for burst, n in zip(held.rows[c], held.data[c], strict=True)} for c in numbers
        ]
        cluster_events[numbers] = events.place(window, weights)
    return cluster_events


def _joins(
    db: Database, batch: pa.Table, counts: Tables, profiles: pa.Table, members: sparse.csr_array, cluster_events: Ints
) -> pa.Table:
    rows, belonging = to_numpy(counts["uses"]["snippet"]), members.tocoo()
    return db.table(
        "segments/joins",
        snippets=to_table(
            snippet=np.arange(len(batch), dtype=np.int32),
            window_no=batch["window_no"],
            snippet_id=batch["snippet_id"],
            segments=np.bincount(rows, minlength=len(batch)),
        ),
        uses=counts["uses"],
        segments=counts["segments"],
        members=to_table(snippet=belonging.col, event=cluster_events[belonging.row]),
        profiles=profiles,
        min_cosine=MIN_COSINE_TO_JOIN,
    )


def _links(bursts: Bursts, clusters: Clusters, members: sparse.csr_array, cluster_events: Ints) -> pa.Table:
    """An event's boxes are the links of its clusters, where some snippet holds both ends."""
    held = bursts.holders.sign().T.tocsr()
    together = held[clusters.left].multiply(held[clusters.right]).sum(axis=1)
    labels = clusters.labels[clusters.left]
    shown = np.isin(labels, members.tocoo().row) & (together > 0)
    texts = to_strings(list(map(readable, bursts.texts)))
    ends = [texts.take(to_arrow(end[shown])) for end in (clusters.left, clusters.right)]
    return to_table(
        window_no=bursts.windows[labels[shown]],
        word_a=pc.min_element_wise(*ends),
        word_b=pc.max_element_wise(*ends),
        snippets=together[shown],
        event=cluster_events[labels[shown]],
    )
