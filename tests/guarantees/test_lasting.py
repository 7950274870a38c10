"""Guarantees 7 to 9: cost follows the work, settings never mix, and stores last."""

import json
import shutil
from pathlib import Path

import duckdb
import pytest

from event_detection.store import writer
from event_detection.store.manifest import read_manifest
from tests.streams import HOUR, START, assert_consistent, query, results, run_records, tables_in, write_jsonl


def test_files_and_state_do_not_grow_with_age(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "RUNS_KEPT_FOR_READERS", 1)
    store, sizes = tmp_path / "store", []
    for hour in range(36):
        posts = [{"content": "endless story", "timestamp": START + hour * HOUR + second} for second in range(200)]
        publication = run_records(store, posts, detector="pairs", places={"enabled": False})
        assert publication.progress.tracked_from == (START + hour * HOUR) * 10**6
        state = sum((store / path).stat().st_size for path in read_manifest(store).checkpoints[-1].files.values())
        sizes.append((state, sum(path.is_file() for path in store.rglob("*"))))
    assert sizes[-1][0] < 1.2 * sizes[2][0]
    assert max(files for _, files in sizes[24:]) < 1.5 * max(files for _, files in sizes[:9])
    assert query(store, "SELECT snippets FROM events") == [(7200,)]
    merged, *_, newest = (store / part.path for part in read_manifest(store).published.tables["snippets"])
    codecs = [query(store, f"SELECT DISTINCT compression FROM parquet_metadata('{each}')") for each in (merged, newest)]
    assert codecs == [[("ZSTD",)], [("UNCOMPRESSED",)]]
    assert_consistent(store)


def test_late_data_replays_from_a_near_checkpoint(stream, tmp_path):
    run_records(tmp_path / "store", stream, detector="pairs", resources={"batch_snippets": 150})
    late = run_records(tmp_path / "store", [{"content": "late", "timestamp": START + 27 * HOUR}], detector="pairs")
    assert START + 15 * HOUR < late.progress.tracked_from / 10**6 <= START + 27 * HOUR


def test_changed_settings_rebuild_and_say_so(detector, stream, clean, new_store, apollo):
    store = new_store(detector)
    run_records(store, stream, detector="pairs", window="7h", pairs={"significance_threshold": 3})
    arguments = ["run", write_jsonl(store.parent, stream[:1]), "--store", store, "--detector", detector]
    assert "rebuilt" in apollo(*arguments).stderr
    assert results(store) == clean
    assert "rebuilt" not in apollo(*arguments).stderr


def test_a_changed_stop_word_list_rebuilds(stream, tmp_path):
    for word in ("first", "second"):
        (tmp_path / "stop.txt").write_text(word)
        publication = run_records(tmp_path / "store", stream[:50], stopwords=tmp_path / "stop.txt")
    assert publication.progress.rebuilt


def test_a_moved_store_opens_and_goes_on(stream, tmp_path):
    run_records(tmp_path / "store", stream[:500], detector="pairs")
    before = results(tmp_path / "store")
    moved = tmp_path / "it's [moved] a=b"
    shutil.move(tmp_path / "store", moved)
    with duckdb.connect(moved / "events.duckdb", read_only=True) as stock:
        stock.execute("SET TimeZone = 'UTC'")
        assert tables_in(stock).items() <= before.items()
    run_records(moved, stream[500:], detector="pairs")
    run_records(tmp_path / "whole", stream, detector="pairs")
    assert results(moved) == results(tmp_path / "whole")
    with duckdb.connect() as stock:
        stock.execute(f"ATTACH '{tmp_path}/whole/events.duckdb' AS news (READ_ONLY)")
        assert stock.execute("SELECT count(*) FROM news.event_snippets").fetchall() == [
            (len(results(moved)["event_snippets"]),)
        ]


def test_a_store_of_format_1_opens_whole_and_goes_on(tmp_path):
    store = shutil.copytree(Path(__file__).with_name("format_1"), tmp_path / "store")
    posts = [{"content": "Volcano erupts", "timestamp": START + 60 * minute, "lang": "en"} for minute in range(150)]
    assert query(store, "SELECT count(*), min(lang) FROM snippets") == [(100, "en")]
    assert query(store, "SELECT event_id, snippets, headline FROM events") == [
        ("20231115-0000-1", 100, "Volcano erupts")
    ]
    assert_consistent(store)
    assert run_records(store, posts, detector="pairs", places={"enabled": False}).progress.new_snippets == 50
    assert query(store, "SELECT event_id, snippets FROM events") == [("20231115-0000-1", 150)]


@pytest.mark.parametrize("command", ["run", "query"])
def test_a_newer_format_is_refused(command, stream, tmp_path, apollo):
    store = tmp_path / "store"
    store.mkdir()
    (store / "store.json").write_text(json.dumps({"format": 999, "working": "reshaped"}))
    argument = write_jsonl(tmp_path, stream[:5]) if command == "run" else "FROM events"
    assert "newer" in apollo(command, argument, "--store", store, status=1).stderr


@pytest.mark.parametrize("name", ["data", "counts", "report.html"])
def test_someone_else_s_folder_is_not_adopted(name, stream, tmp_path, apollo):
    (tmp_path / name).mkdir()
    assert "not a store" in apollo("run", write_jsonl(tmp_path, stream[:5]), "--store", tmp_path, status=1).stderr
