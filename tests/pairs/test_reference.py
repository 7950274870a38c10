import random
from collections import defaultdict
from itertools import pairwise

import msgspec
import networkx
import numpy as np
import pytest

from event_detection.core import event_detect
from event_detection.detectors.union_find import components
from event_detection.settings.pairs import DEFAULT_PATTERN, PairsSettings
from tests.pairs.reference import reference_timeline
from tests.streams import HOUR, START, assert_consistent, query, results, run_records

WORDS = [
    "Quake",
    "quake!",
    "guam",
    "İstanbul",
    "straße",
    "地震速報",
    "#bali",
    "_hit_",
    "it's",
    "(5.7)",
    "of",
    "--",
    "ÉTÉ",
    "sea",
]
PATTERNS = [DEFAULT_PATTERN, DEFAULT_PATTERN, r"\w+", r"\w+\s\w", r"(?<!#)\b[^\W\d]+"]


def random_case(seed):
    rng = random.Random(seed)
    hours = rng.sample(range(12), rng.randint(1, 8))
    records = [
        {
            "content": rng.choice([" ", "\u00a0", "\n", "  "]).join(rng.choices(WORDS, k=rng.randint(1, 5))),
            "timestamp": START + rng.choice(hours) * HOUR + rng.randrange(HOUR),
        }
        for _ in range(rng.randint(1, 160))
    ]
    settings = PairsSettings(
        regex_pattern=rng.choice(PATTERNS),
        min_word_length=rng.randint(0, 3),
        significance_threshold=rng.randint(1, 4),
        similarity_threshold=rng.choice([0, 0.1, 0.25, 0.5, 1]),
        box_keepalive_time=rng.randint(0, 2),
    )
    return rng, records, settings, {"of", *rng.sample(["guam", "sea", "quake"], rng.randint(0, 1))}


@pytest.mark.parametrize("seed", range(40))
def test_the_library_equals_the_reference(seed, monkeypatch):
    monkeypatch.setattr("event_detection.detectors.pairs.boxes.MEETINGS_AT_ONCE", [7, 10_000][seed % 2])
    _, records, settings, stop_words = random_case(seed)
    records[0]["timestamp"] -= records[0]["timestamp"] % HOUR
    numbers = {id(record): number for number, record in enumerate(records)}
    windows = event_detect(
        stop_words,
        records,
        1,
        settings.significance_threshold,
        settings.box_keepalive_time,
        settings.similarity_threshold,
        settings.regex_pattern,
        settings.min_word_length,
    )
    found = {
        start.timestamp() // HOUR: {
            frozenset(pairs): {numbers[id(each.raw_dict)] for box in boxes for each in box.snippets}
            for pairs, boxes in events
        }
        for start, _, events in windows
        if events
    }
    assert found == reference_timeline(records, HOUR, stop_words, settings)[0]


@pytest.mark.parametrize("seed", range(100, 110))
def test_runs_cut_anywhere_equal_the_reference(seed, tmp_path):
    rng, records, settings, stop_words = random_case(seed)
    (tmp_path / "stop.txt").write_text("\n".join(stop_words))
    overrides = {"detector": "pairs", "pairs": msgspec.to_builtins(settings), "stopwords": tmp_path / "stop.txt"}
    records.sort(key=lambda record: record["timestamp"])
    cuts = [0, *sorted(rng.choices(range(len(records)), k=2)), len(records)]
    store = tmp_path / "store"
    for start, stop in pairwise(cuts):
        run_records(store, records[start:stop], **overrides, resources={"batch_snippets": rng.choice([30, 1000])})

    timeline, counts = reference_timeline(records, HOUR, stop_words, settings)
    found = defaultdict(set)
    for window, pairs in query(
        store, "SELECT epoch(window_start) / 3600, list((word_a, word_b)) FROM boxes GROUP BY window_start, event_id"
    ):
        found[window].add(frozenset(pairs))
    assert found == {window: set(events) for window, events in timeline.items()}
    assert {
        row[:3]: row[3]
        for row in query(store, "SELECT epoch(window_start) / 3600, word_a, word_b, snippets FROM pair_counts")
    } == counts
    assert_consistent(store)
    run_records(tmp_path / "whole", records, **overrides)
    assert results(store) == results(tmp_path / "whole")


@pytest.mark.parametrize("seed", range(20))
def test_union_find_equals_networkx(seed):
    rng = np.random.default_rng(seed)
    count = int(rng.integers(1, 200))
    left, right = rng.integers(0, count, (2, rng.integers(0, 2 * count)))
    graph = networkx.empty_graph(count)
    graph.add_edges_from(zip(left.tolist(), right.tolist(), strict=True))
    expected = {node: min(group) for group in networkx.connected_components(graph) for node in group}
    assert dict(enumerate(components(count, left, right).tolist())) == expected
