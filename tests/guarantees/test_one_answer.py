"""Guarantees 1 to 4: one answer, no look-ahead, nothing lost or doubled, and late data."""

import json
import os
import random
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from tests.streams import HOUR, START, assert_consistent, query, results, run_records, write_jsonl


def between(stream, first_hour, stop_hour):
    return [record for record in stream if first_hour <= (record["timestamp"] - START) / HOUR < stop_hour]


def test_scheduled_runs_equal_one_backfill(detector, stream, clean, new_store):
    store = new_store(detector)
    hours = [0, 1, 2, 3, 4, 4.5, 9, 17, 24, 25, 26, 30]
    for first, stop in pairwise(hours):
        run_records(store, between(stream, first, stop), detector=detector)
    assert results(store) == clean
    assert_consistent(store)


def test_order_threads_hash_seed_locale_and_zone_change_nothing(detector, stream, clean, new_store):
    store = new_store(detector)
    shuffled = random.Random(1).sample(stream, len(stream))
    files = [write_jsonl(store.parent, shuffled[part::3]) for part in range(3)]
    config = store.parent / "config.toml"
    config.write_text("[resources]\nthreads = 1\nbatch_snippets = 300\n")
    environment = os.environ | {
        "PYTHONHASHSEED": "77",
        "LC_ALL": "C",
        "PYTHONIOENCODING": "ascii",
        "TZ": "Asia/Kathmandu",
    }
    command = [Path(sys.executable).with_name("apollo"), "run", *files, "--store", store, "--config", config]
    subprocess.run([*command, "--detector", detector], env=environment, check=True, capture_output=True)
    assert results(store) == clean


def test_the_order_of_the_stored_rows_changes_nothing(detector, stream, clean, new_store, apollo):
    store = new_store(detector)
    for part in (stream[600::2], stream[:600], stream[601::2]):
        apollo("ingest", write_jsonl(store.parent, part), "--store", store)
    run_records(store, [], detector=detector)
    assert results(store) == clean


def test_a_window_depends_on_nothing_after_it(detector, stream, clean, new_store):
    store = new_store(detector)
    run_records(store, between(stream, 0, 13), detector=detector)
    early = results(store)
    for view in ("pair_counts", "boxes", "timeline"):
        assert early[view] == clean[view][: len(early[view])]
        assert all(
            row[: row.index(",")].split(": ")[1].strip("'")[:16] > "2023-11-15 12:00"
            for (row,) in clean[view][len(early[view]) :]
        )
    assert early["timeline"]
    assert clean["2023-11-15.txt"].startswith(early["2023-11-15.txt"])


def test_late_and_repeated_files(detector, stream, clean, new_store):
    store = new_store(detector)
    for records in (stream[200:600:2], stream[600:], stream[201:600:2], stream[:300], stream[500:700]):
        publication = run_records(store, records, detector=detector)
    assert publication.progress.new_snippets == 0
    assert results(store) == clean


def test_every_record_is_accounted_for_and_equal_posts_stay_two(tmp_path, apollo):
    post = json.dumps({"content": "same words", "timestamp": START})
    (tmp_path / "posts.jsonl").write_text("\n".join([post] * 5 + ['{"content": "when?", "timestamp": "soon"}']))
    for _ in range(2):
        result = apollo("run", tmp_path / "posts.jsonl", "--store", tmp_path / "store")
    assert "posts.jsonl, record 6" in result.stderr
    runs = query(
        tmp_path / "store", "SELECT records, new_snippets, duplicates, skipped, rejected FROM runs ORDER BY run_id"
    )
    assert runs == [(6, 5, 0, 0, 1), (6, 0, 5, 0, 1)]
    assert query(tmp_path / "store", "SELECT position FROM rejects") == [(6,)]


def test_a_file_read_again_with_other_settings_is_not_doubled(tmp_path, apollo):
    (tmp_path / "posts.csv").write_text("text,date\nhello,2024-03-01 10:00\nagain,2024-03-01 11:00\n")
    arguments = ["ingest", tmp_path / "posts.csv", "--store", tmp_path / "store"]
    apollo(*arguments)
    assert "twice" in apollo(*arguments, "--timezone", "Europe/Berlin", status=1).stderr
    assert "2 new, 2 already stored" in apollo(*arguments, "--text-field", "text").output


@pytest.mark.parametrize("order", [(3, 8), (8, 3)])
def test_the_most_reposted_version_of_a_post_stays(order, tmp_path):
    for reposts in order:
        run_records(tmp_path / "store", [{"id": "1", "content": "hello", "timestamp": START, "reposts": reposts}])
    assert query(tmp_path / "store", "SELECT reposts FROM snippets") == [(8,)]


def test_stray_dates_close_no_event(detector, stream, clean, new_store):
    store = new_store(detector)
    strays = [
        {"id": "x", "content": "stray", "timestamp": moment}
        for moment in ("1970-01-02T00:00:00Z", "2099-01-01T00:00:00Z")
    ]
    assert run_records(store, stream + strays, detector=detector).waiting == 1
    assert results(store)["events"] == clean["events"]


def test_a_limit_holds_back_later_snippets_and_never_goes_back(stream, tmp_path):
    store = tmp_path / "store"
    assert run_records(store, stream, until=START + 5 * HOUR, detector="pairs").until == (START + 5 * HOUR) * 10**6
    assert run_records(store, [], until=START + HOUR, detector="pairs").until == (START + 5 * HOUR) * 10**6
