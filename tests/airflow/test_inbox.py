import json
import os
import threading
import time

import pytest

from event_detection.errors import UserError
from event_detection.pipeline import inbox
from event_detection.pipeline.scheduled import Request, steps
from event_detection.store.status import read_status
from event_detection.windows import DAY
from tests.airflow.inboxes import drop, take_steps
from tests.streams import news_stream, query

RECORDS = news_stream(hours=6, stories=2)
SCHEDULED = Request(by_hand=False)


def unread(request=SCHEDULED):
    with steps(request) as run:
        return run.scan()


def set_aside(deployment):
    return [each.file for each in read_status(deployment.store).set_aside_files]


def stored(deployment):
    return query(deployment.store, "SELECT count(*) FROM snippets")[0][0]


def test_a_file_is_read_once_and_left_as_it_is(deployment, monkeypatch):
    file = drop(deployment.inbox / "day/posts.jsonl", RECORDS)
    before = file.read_bytes(), file.stat().st_mtime_ns
    assert take_steps()["new_snippets"] == len(RECORDS)
    assert (file.read_bytes(), file.stat().st_mtime_ns) == before
    assert unread() == []
    monkeypatch.setenv("APOLLO_INBOX", str(deployment.inbox.rename(deployment.inbox.with_name("moved"))))
    assert unread() == []


def test_an_appended_file_is_read_again_and_a_removed_one_keeps_its_snippets(deployment):
    drop(deployment.inbox / "posts.jsonl", RECORDS[:50])
    take_steps()
    file = drop(deployment.inbox / "posts.jsonl", RECORDS)
    assert take_steps()["new_snippets"] == len(RECORDS) - 50
    file.unlink()
    take_steps()
    assert stored(deployment) == len(RECORDS)


def test_a_bad_file_is_set_aside_until_it_is_mended_or_removed(deployment):
    drop(deployment.inbox / "a.json", "no JSON at all")
    drop(deployment.inbox / "b.jsonl", RECORDS[:50])
    hopeless = drop(deployment.inbox / "c.parquet", "PAR1 and no more")
    take_steps(SCHEDULED)
    assert (stored(deployment), set_aside(deployment), unread()) == (50, ["a.json", "c.parquet"], [])

    drop(deployment.inbox / "a.json", json.dumps(RECORDS[50:]))
    hopeless.unlink()
    take_steps(SCHEDULED)
    assert (stored(deployment), set_aside(deployment)) == (len(RECORDS), [])


def test_a_file_set_aside_is_tried_again_by_hand_daily_and_with_new_settings(deployment, monkeypatch):
    drop(deployment.inbox / "bad.parquet", "PAR1 and no more")
    take_steps(SCHEDULED)
    again = [["bad.parquet", "bad.parquet"]]
    assert (unread(), unread(Request())) == ([], again)
    with monkeypatch.context() as patch:
        patch.setattr("event_detection.pipeline.scheduled._now", lambda: time.time_ns() // 1000 + DAY)
        assert unread() == again
    os.utime(deployment.config, (time.time(),) * 2)
    assert unread() == again


@pytest.mark.parametrize(("error", "is_of_the_file"), [(ValueError("a bug"), True), (OSError("disk full"), False)])
def test_a_file_that_trips_the_reader_stops_no_other(deployment, monkeypatch, error, is_of_the_file):
    def tripping(db, root, paths, *arguments, real=inbox.ingest, **options):
        if any(path.name == "2.jsonl" for path in paths):
            raise error
        return real(db, root, paths, *arguments, **options)

    monkeypatch.setattr(inbox, "ingest", tripping)
    for number in range(5):
        drop(deployment.inbox / f"{number}.jsonl", RECORDS[number * 10 :][:10])
    if is_of_the_file:
        take_steps()
        assert (stored(deployment), set_aside(deployment)) == (40, ["2.jsonl"])
    else:
        with pytest.raises(OSError, match="disk full"):
            take_steps()
        assert unread() == [["0.jsonl", "4.jsonl"]]


def test_a_file_that_is_being_written_waits_and_one_just_finished_does_not(deployment, monkeypatch):
    growing = drop(deployment.inbox / "growing.jsonl", RECORDS[:10], age=0)
    drop(deployment.inbox / "finished.jsonl", RECORDS[10:30], age=0)
    drop(deployment.inbox / "download.jsonl.part", RECORDS[30:])
    waits = []

    class Clock:
        time = time.time

        def sleep(seconds):
            waits.append(seconds)
            if seconds:
                drop(growing, RECORDS[:10] + RECORDS[30:])

    monkeypatch.setattr(inbox, "time", Clock)
    assert take_steps()["new_snippets"] == 20
    assert take_steps()["new_snippets"] == len(RECORDS) - 20
    assert 0 < waits[0] <= inbox.QUIET_SECONDS and waits[1] == 0


def test_half_a_row_of_a_stalled_writer_is_no_snippet(deployment):
    rows = "timestamp,content\n1700000000,the bridge is closed\n1700000060,the bridge is"
    drop(deployment.inbox / "stalled.csv", rows, age=300)
    assert take_steps(SCHEDULED)["new_snippets"] == 0
    drop(deployment.inbox / "stalled.csv", rows + " open again\n", age=300)
    assert take_steps(SCHEDULED)["new_snippets"] == 2


@pytest.mark.parametrize(("age", "request_"), [(4000, SCHEDULED), (300, Request())])
def test_a_table_without_a_final_line_break_is_read_later_or_by_hand(deployment, age, request_):
    drop(deployment.inbox / "saved.csv", "timestamp,content\n1700000000,the bridge is closed", age=age)
    assert take_steps(request_)["new_snippets"] == 1


def test_a_file_from_a_clock_that_runs_ahead_is_read(deployment, monkeypatch):
    monkeypatch.setattr(inbox, "QUIET_SECONDS", 0.01)
    drop(deployment.inbox / "posts.jsonl", RECORDS, age=-86400)
    assert take_steps()["new_snippets"] == len(RECORDS)


def test_any_file_name_is_remembered(deployment):
    for number, name in enumerate(["it's [1]*.jsonl", "地震.jsonl", "two\nlines.jsonl", os.fsdecode(b"caf\xe9.jsonl")]):
        drop(deployment.inbox / name, RECORDS[number * 10 :][:10])
    take_steps()
    assert (stored(deployment), unread()) == (40, [])


def test_workers_that_read_the_same_files_at_once_double_nothing(deployment):
    drop(deployment.inbox / "posts.jsonl", RECORDS)
    workers = [threading.Thread(target=take_steps) for _ in range(3)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert query(deployment.store, "SELECT count(*), sum(new_snippets) FROM runs") == [(3, len(RECORDS))]
    assert stored(deployment) == len(RECORDS)


@pytest.mark.parametrize(("value", "message"), [("", "full path"), ("inbox", "full path"), ("{}/gone", "not a folder")])
def test_a_wrong_inbox_is_named(deployment, monkeypatch, value, message):
    monkeypatch.setenv("APOLLO_INBOX", value.format(deployment.inbox))
    with pytest.raises(UserError, match=message):
        unread()
