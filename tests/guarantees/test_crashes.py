"""Guarantees 5 and 6: crashes are harmless, runs take turns, and readers block nothing."""

import random
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from itertools import count

import duckdb
import pytest

from event_detection.pipeline import conveyor
from tests.guarantees.faults import exit_code, start
from tests.streams import HOUR, news_stream, results, run_records, tables_in, write_jsonl


class Scene:
    """A store, and a file of late and new snippets for it."""

    def __init__(self, folder):
        records = news_stream(hours=6, stories=2, chatter=3)
        self.folder, self.file = folder, write_jsonl(folder, records[1::2])
        self.config = folder / "config.toml"
        self.config.write_text('detector = "pairs"\n[pairs]\nsignificance_threshold = 4\n[places]\nenabled = false\n')
        run_records(folder / "before", records[::2], path=self.config)
        run_records(folder / "after", records, path=self.config)
        self.before, self.after = (
            self.seen_by_stock_duckdb(folder / "before"),
            self.seen_by_stock_duckdb(folder / "after"),
        )
        self.clean = results(folder / "after")
        assert self.before["events"] != self.after["events"]

    def copy(self, name):
        return shutil.copytree(self.folder / "before", self.folder / str(name))

    def arguments(self, store):
        return ["run", self.file, "--store", store, "--config", self.config]

    def seen_by_stock_duckdb(self, store):
        with duckdb.connect(store / "events.duckdb", read_only=True) as connection:
            connection.execute("SET TimeZone = 'UTC'")
            return tables_in(connection)

    def assert_harmless(self, store):
        assert self.seen_by_stock_duckdb(store) in (self.before, self.after)
        assert exit_code(start(self.arguments(store))) == 0
        assert results(store) == self.clean
        assert not list(store.rglob(".partial-*")) + list(store.glob("*edited*"))


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    return Scene(tmp_path_factory.mktemp("crashes"))


def test_a_kill_at_every_write_step(scene):
    for step in count(1):
        store = scene.copy(f"step{step}")
        code = exit_code(start(scene.arguments(store), kill_at_step=step))
        if code == 0:
            break
        assert code == -signal.SIGKILL
        scene.assert_harmless(store)
    assert step > 20


def test_kills_at_random_moments(scene):
    started = time.perf_counter()
    assert exit_code(start(scene.arguments(scene.copy("timed")))) == 0
    duration, rng = time.perf_counter() - started, random.Random(0)
    for attempt in range(3):
        store = scene.copy(f"random{attempt}")
        for _ in range(2):
            process = start(scene.arguments(store))
            time.sleep(rng.random() * duration)
            process.kill()
            process.join()
        scene.assert_harmless(store)


@pytest.mark.parametrize("room", [100, 3_000, 8_000, 100_000])
def test_a_full_disk_gives_a_message_and_does_no_harm(scene, room):
    store = scene.copy(f"full{room}")
    assert exit_code(start(scene.arguments(store), file_size_limit=room)) == 1
    scene.assert_harmless(store)


@pytest.mark.parametrize("stage", ["counted_batch", "describe_events"])
def test_a_stage_that_fails_stops_the_batches_behind_it(stage, tmp_path, monkeypatch):
    records, settings = news_stream(hours=12), {"detector": "pairs", "resources": {"batch_snippets": 60}}
    run_records(tmp_path / "clean", records, **settings)
    works, calls, threads = getattr(conveyor, stage), count(), threading.active_count()

    def fails_once(*arguments):
        if next(calls) == 3:
            raise MemoryError
        # Late descriptions let windows be committed ahead of their checkpoints.
        time.sleep(0.2)
        return works(*arguments)

    monkeypatch.setattr(conveyor, stage, fails_once)
    with pytest.raises(MemoryError):
        run_records(tmp_path / "store", records, **settings)
    assert threading.active_count() == threads
    run_records(tmp_path / "store", [], **settings)
    assert results(tmp_path / "store") == results(tmp_path / "clean")


def test_timelines_show_nothing_of_a_run_whose_last_description_fails(tmp_path, monkeypatch):
    records, store = sorted(news_stream(hours=12), key=lambda record: record["timestamp"]), tmp_path / "store"
    run_records(store, records[: len(records) // 2], detector="pairs")
    before, works = results(store), conveyor.describe_events

    def fails_once_drafted(*_):
        deadline = time.monotonic() + 20
        while not any(store.glob("timelines/.partial-*")):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        raise MemoryError

    # One window more is one batch.
    last_hour = records[len(records) // 2 - 1]["timestamp"] // HOUR
    more = [{"content": "volcano erupts", "timestamp": (last_hour + 1) * HOUR + second} for second in range(20)]
    monkeypatch.setattr(conveyor, "describe_events", fails_once_drafted)
    with pytest.raises(MemoryError):
        run_records(store, more, detector="pairs")
    assert results(store) == before
    assert not any(store.glob("timelines/.*"))

    monkeypatch.setattr(conveyor, "describe_events", works)
    run_records(store, [], detector="pairs")
    assert "volcano erupts" in results(store)["2023-11-15.txt"]


def test_runs_that_overlap_take_turns(scene):
    store = scene.copy("overlap")
    assert [exit_code(process) for process in [start(scene.arguments(store)) for _ in range(3)]] == [0, 0, 0]
    assert results(store) == scene.clean


@pytest.mark.parametrize("read_only", [True, False])
def test_a_reader_blocks_nothing_and_keeps_its_run(scene, read_only):
    store = scene.copy(f"reader{read_only}")
    script = f"""
import duckdb, sys
connection = duckdb.connect(sys.argv[1], read_only={read_only})
for _ in range(2):
    rows = connection.execute("SELECT count(*) FROM event_snippets JOIN snippets USING (snippet_id)").fetchall()
    print(rows, flush=True)
    sys.stdin.readline()
"""
    command = [sys.executable, "-c", script, store / "events.duckdb"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as reader:
        first = reader.stdout.readline()
        assert exit_code(start(scene.arguments(store))) == 0
        assert reader.communicate("\n\n")[0] == first
    assert not list(store.glob("*edited*"))
    assert first.strip() == f"[({len(scene.before['event_snippets'])},)]"
    assert scene.seen_by_stock_duckdb(store) == scene.after


@pytest.mark.parametrize("ending", ["connection.close()", "os._exit(0)"])
def test_a_table_that_a_reader_saved_in_the_database_is_kept(scene, ending, apollo):
    store = scene.copy(f"edited{len(ending)}")
    script = f"""
import duckdb, os, sys
connection = duckdb.connect(sys.argv[1])
connection.execute("CREATE TABLE mine AS SELECT 7")
{ending}
"""
    subprocess.run([sys.executable, "-c", script, store / "events.duckdb"], check=True)
    assert "edited" in apollo(*scene.arguments(store)).stderr
    [kept] = store.glob("events.edited-*.duckdb")
    assert duckdb.connect(kept).execute("FROM mine").fetchall() == [(7,)]
    assert scene.seen_by_stock_duckdb(store) == scene.after


@pytest.mark.parametrize("runs_while_open", [0, 1])
def test_what_a_session_saves_after_a_run_replaced_its_file_is_kept(scene, runs_while_open, apollo):
    store = scene.copy(f"late{runs_while_open}")
    script = """
import duckdb, sys
with duckdb.connect(sys.argv[1]) as connection:
    input("open\\n")
    connection.execute("CREATE TABLE mine AS SELECT 7")
    input("saved\\n")
"""
    command = [sys.executable, "-c", script, store / "events.duckdb"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as session:
        for line, runs in (("open\n", 1), ("saved\n", runs_while_open)):
            assert session.stdout.readline() == line
            for _ in range(runs):
                apollo(*scene.arguments(store))
            print(file=session.stdin, flush=True)
    assert session.returncode == 0
    assert "edited" in apollo(*scene.arguments(store)).stderr
    saved = []
    for kept in store.glob("events.edited-*.duckdb"):
        with suppress(duckdb.Error), duckdb.connect(kept, read_only=True) as connection:
            saved += connection.execute("FROM mine").fetchall()
    assert (7,) in saved
    assert scene.seen_by_stock_duckdb(store) == scene.after


@pytest.mark.parametrize(
    "text", ['[{"content": "cut', '[{"timestamp": 1700000000}]', '[{"content": "a", "timestamp": "soon"}]']
)
def test_a_broken_file_is_named_and_leaves_the_store_alone(scene, text, tmp_path, apollo):
    store = scene.folder / "before"
    manifest = (store / "store.json").read_bytes()
    (tmp_path / "broken.json").write_text(text)
    result = apollo("run", scene.file, tmp_path / "broken.json", "--store", store, status=1)
    assert "broken.json" in result.stderr
    assert (store / "store.json").read_bytes() == manifest
