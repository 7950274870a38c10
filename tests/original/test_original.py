import json
import time
from datetime import datetime, timedelta

import duckdb
import pytest

from event_detection.core import Box, event_detect
from event_detection.corpus import Snippet
from event_detection.errors import UserError
from tests.streams import HOUR, START

CONFIG = """
[tokenization]
regex_pattern = '''\\S*[^\\W_]\\s*'''
min_word_length = 3
[detection]
significance_threshold = 2
window_size = 1
similarity_threshold = 0.1
box_keepalive_time = 1
"""
RECORDS = [
    {"content": "A drunk driver crashed", "timestamp": START},
    {"content": "Driver was drunk", "timestamp": START + 5},
    {"content": "Earlier storm warning", "timestamp": START - 10},
    {"content": "That drunk driver is held", "timestamp": START + 2 * HOUR},
]


@pytest.fixture
def chicago():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "America/Chicago")
        time.tzset()
        yield
    time.tzset()


@pytest.fixture(scope="module")
def expected(data):
    return json.loads((data / "apollo/expected_timeline.json").read_text())


def test_snippets_and_boxes_read_as_the_original_s(chicago):
    snippet = Snippet("hello, world", 123456789)
    assert repr(snippet) == "Snippet(content=hello, world, timestamp=1973-11-29T15:33:09)"
    assert Snippet({"content": "hello, world", "timestamp": 123456789}).time == snippet.time
    box = Box(datetime(2019, 9, 1), datetime(2019, 9, 2), ("dog", "drunk"), [snippet, snippet])
    assert (
        repr(box)
        == "Box(word_pair=('dog', 'drunk'), num_docs=2, start_time=2019-09-01 00:00:00, end_time=2019-09-02 00:00:00)"
    )


@pytest.mark.parametrize("keepalive", [1, timedelta(hours=1)])
def test_windows_extend_backwards_survive_a_gap_and_never_look_ahead(keepalive):
    windows = event_detect([], RECORDS, 1, 2, keepalive, 0.1, None, 3)
    assert [[len(boxes[0].snippets) for _, boxes in events] for *_, events in windows] == [[], [2], [2], [3]]


def test_a_bad_record_is_named():
    with pytest.raises(UserError, match="Record 2"):
        event_detect([], [RECORDS[0], {"content": "no time"}], 1, 2, 0, 0.1, None, 3)


def test_detect_prints_the_original_layout_in_local_time(tmp_path, apollo, chicago):
    (tmp_path / "config.toml").write_text(CONFIG)
    (tmp_path / "stop.txt").write_text("storm\n")
    printed = apollo(
        "detect", "-c", tmp_path / "config.toml", "-s", tmp_path / "stop.txt", "-i", "-", stdin=json.dumps(RECORDS)
    )
    header = f"{'#' * 79}\n{' ' * 12}window from 2023-11-14 18:00:00 to 2023-11-14 19:00:00{' ' * 12}\n{'#' * 79}\n"
    assert (
        f"{header}[('driver', 'drunk')]\n\nA drunk driver crashed\n\nDriver was drunk\n\n{'-' * 79}\n" in printed.stdout
    )


def test_the_sample_s_stop_words(data, tmp_path, apollo):
    result = apollo("stopwords", "-v", "-t", "0.11", "-i", data / "apollo/sample.json", "-o", tmp_path / "stop.txt")
    assert (tmp_path / "stop.txt").read_bytes() == (data / "apollo/expected_stopwords.txt").read_bytes()
    assert "\nkm: 0.07951493227053164\n" in result.stdout


def test_the_sample_s_timeline(data, expected, apollo):
    folder = data / "apollo"
    stop_words = (folder / "expected_stopwords.txt").read_text().split()
    windows = event_detect(stop_words, json.loads((folder / "sample.json").read_text()), 3, 10, 0, 0.1, None, 3)
    assert expected == [
        {
            "start": start.timestamp(),
            "end": end.timestamp(),
            "events": [
                {
                    "word_pairs": list(map(list, pairs)),
                    "snippets": len({each for box in boxes for each in box.snippets}),
                }
                for pairs, boxes in events
            ],
        }
        for start, end, events in windows
    ]
    printed = apollo(
        "detect", "-c", folder / "config.toml", "-s", folder / "expected_stopwords.txt", "-i", folder / "sample.json"
    )
    assert printed.stdout.count("window from") == len(expected)
    assert printed.stdout.count("-" * 79) == sum(len(window["events"]) for window in expected)


def test_the_sample_through_run_and_stock_duckdb(data, expected, tmp_path, apollo):
    folder, config = data / "apollo", tmp_path / "config.toml"
    config.write_text(f'window_offset = "{expected[0]["start"]}s"\n' + (folder / "config.toml").read_text())
    apollo(
        "run",
        folder / "sample.json",
        "--store",
        tmp_path / "store",
        "--config",
        config,
        "--stopwords",
        folder / "expected_stopwords.txt",
    )
    with duckdb.connect(tmp_path / "store/events.duckdb", read_only=True) as stock:
        found = stock.execute(
            "SELECT epoch(window_start), list_sort(list([word_a, word_b])) FROM boxes GROUP BY window_start, event_id"
        ).fetchall()
        assert stock.execute("SELECT count(*) FROM snippets").fetchall() == [(18_204,)]
    assert sorted(found) == sorted(
        (window["start"], event["word_pairs"]) for window in expected for event in window["events"]
    )
