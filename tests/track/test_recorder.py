"""A made-up detector does all that the contract allows, and plain sets say what must follow."""

import random
from collections import defaultdict
from dataclasses import fields

import pyarrow as pa
import pytest

from event_detection.detectors.contract import Findings
from event_detection.pipeline.ingest import ingest
from event_detection.settings.load import load_settings
from event_detection.store.writer import writing
from event_detection.track import members
from event_detection.track.recorder import Recorder
from tests.streams import HOUR, START

WINDOWS, REACH, SAMPLE_SIZE = range(START // HOUR, START // HOUR + 14), 2, 3


class MadeUpDetector:
    def __init__(self, rng, times):
        self.rng, self.times = rng, times
        self.open, self.closed, self.totals = {}, {}, {}

    def track(self, span):
        rows = defaultdict(list)
        for window in span:
            for table, row in self.advance(window):
                rows[table].append({"window_no": window} | row)
        names = [each.name for each in fields(Findings)]
        return Findings(**{name: pa.Table.from_pylist(rows[name], getattr(Findings(), name).schema) for name in names})

    def advance(self, window):
        rng, events = self.rng, self.open
        recent = [each for each, time in self.times.items() if 0 <= window - time // HOUR // 10**6 <= REACH]
        if len(events) > 2 and rng.random() < 0.6:
            survivor, *others = rng.sample(sorted(events), rng.randint(2, 3))
            for event in others:
                events[survivor] |= events.pop(event)
                yield "merges", {"event": event, "survivor": survivor}
        for event, snippets in events.items():
            for snippet in sorted(snippets.intersection(rng.sample(recent, 4)))[: len(snippets) - 1]:
                snippets.remove(snippet)
                yield "leaves", {"event": event, "snippet_id": snippet}
        events |= {window * 100 + number: set() for number in range(rng.randint(1, 2))}
        for event, snippets in events.items():
            joining = set(rng.sample(recent, rng.randint(not snippets, 9))) - snippets
            snippets |= joining
            self.totals[window, event] = len(joining), len(snippets)
            yield from (("joins", {"event": event, "snippet_id": snippet}) for snippet in joining)
            yield "sightings", {"event": event}
        for event in [each for each in events if rng.random() < 0.1]:
            self.closed[event] = events.pop(event)
            yield "closings", {"event": event}


@pytest.mark.parametrize("seed", range(8))
def test_counts_extents_and_samples_equal_those_of_plain_sets(seed, db, tmp_path, monkeypatch):
    monkeypatch.setattr(members, "SAMPLE_SIZE", SAMPLE_SIZE)
    rng, settings = random.Random(seed), load_settings()
    moments = [window * HOUR + rng.randrange(4) for window in WINDOWS for _ in range(12)]
    ingest(
        db,
        tmp_path,
        [pa.table({"content": [f"post {n}" for n in range(len(moments))], "timestamp": moments})],
        settings,
    )
    with writing(tmp_path, db) as store:
        store.expose("snippets")
        snippets = db.table("store/batch", start=0, stop=1 << 60, size=settings.grid.size, first_window=0)
        times = dict(sorted(zip(snippets["snippet_id"].to_pylist(), snippets["time"].to_pylist(), strict=True)))
        detector, recorder = MadeUpDetector(rng, times), Recorder(store, settings.grid, REACH, {})
        cuts = [WINDOWS.start, *sorted(rng.sample(WINDOWS[1:], 6)), WINDOWS.stop]
        described = {}
        for span in map(range, cuts, cuts[1:]):
            batch = snippets.filter([window in span for window in snippets["window_no"].to_pylist()])
            record = recorder.record(batch, detector.track(span), span, is_last=span.stop == WINDOWS.stop)
            for row in record.sightings.to_pylist():
                assert (row["new_snippets"], row["total_snippets"]) == detector.totals[row["window_no"], row["event"]]
            for row in record.ledger.to_pylist():
                sample = [each["snippet_id"] for each in record.samples.to_pylist() if each["event"] == row["event"]]
                if sample:
                    described[row["event"]] = row["snippets"], row["first_time"], row["last_time"], sample

    assert described == {
        event: (
            len(ids),
            min(map(times.get, ids)),
            max(map(times.get, ids)),
            sorted(sorted(ids)[:SAMPLE_SIZE], key=times.get),
        )
        for event, ids in (detector.open | detector.closed).items()
    }
