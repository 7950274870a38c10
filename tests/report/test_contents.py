import shutil

from hypothesis import given
from hypothesis import strategies as st

from event_detection.report import contents
from event_detection.report.axis import MOST_STEPS, axis_over
from event_detection.windows import DAY, SECOND
from tests.report.stores import page_contents, posts
from tests.streams import HOUR, START, news_stream, query, run_records


def test_counts_equal_the_stores(example_store):
    page = page_contents(example_store / "report.html")
    assert [(sum(page["volume"]),)] == query(example_store, "SELECT count(*) FROM snippets")
    sizes = {event["id"]: sum(count for _, count in event["series"]) for event in page["events"]}
    assert sizes == dict(query(example_store, "SELECT event_id, snippets FROM events"))
    assert not page["is_excerpt"]


def test_a_merged_event_has_the_course_of_both(merged):
    store, former, _ = merged
    [event] = page_contents(store / "report.html")["events"]
    assert (event["aliases"], sum(count for _, count in event["series"])) == ([former], 120)


def test_an_hourly_run_covers_two_days_and_the_command_everything(apollo, tmp_path):
    store, records = tmp_path / "store", news_stream(hours=120)
    last_hour = START + 119 * HOUR
    run_records(store, [each for each in records if each["timestamp"] < last_hour], detector="pairs")
    assert page_contents(store / "report.html")["start"] == START
    run_records(store, [each for each in records if each["timestamp"] >= last_hour], detector="pairs")
    recent = page_contents(store / "report.html")
    assert recent["is_excerpt"]
    assert sum(recent["volume"]) == sum(each["timestamp"] >= START + 72 * HOUR for each in records)

    apollo("report", "--store", store)
    whole = (store / "report.html").read_bytes()
    run_records(tmp_path / "backfill", records, detector="pairs")
    assert whole == (tmp_path / "backfill" / "report.html").read_bytes()
    run_records(store, records, detector="pairs")
    assert (store / "report.html").read_bytes() == whole


def test_a_run_restores_missing_pages(merged, tmp_path):
    store = shutil.copytree(merged[0], tmp_path / "store", ignore=shutil.ignore_patterns("report.html"))
    run_records(store, [], detector="pairs")
    assert len(page_contents(store / "report.html")["events"]) == 1


def test_a_stray_date_does_not_stretch_the_axis(tmp_path):
    records = [*posts(0, ["volcano erupts island", "ferry strike begins"], 59), {"content": "old", "timestamp": 10**9}]
    run_records(tmp_path / "store", records, detector="pairs")
    page = page_contents(tmp_path / "store" / "report.html")
    assert (page["start"], page["strays"], sum(page["volume"])) == (START, 1, 118)


def test_the_page_keeps_within_its_bytes(example_store, monkeypatch):
    monkeypatch.setitem(contents.EVIDENCE_LIMITS, "most_bytes", 5000)
    every_event = contents.read_contents(example_store, None, None)
    assert len(every_event.events) == every_event.total_events
    assert not any(b'"snippets":[]' in bytes(event) for event in every_event.events)
    monkeypatch.setattr(contents, "MOST_BYTES", 6000)
    some = contents.read_contents(example_store, None, None)
    assert 0 < sum(map(len, some.events)) <= 6000
    assert len(some.events) < some.total_events


def test_report_command_messages(apollo, example_store, tmp_path):
    store = ("--store", example_store)
    assert apollo("report", *store, "-o", "-").stdout.startswith("<!doctype html>")
    assert "page is empty" in apollo("report", *store, "--to", "2020-01-01", "-o", tmp_path / "a.html").stderr
    assert "is empty" in apollo("report", *store, "--from", "2025-03-11", "--to", "2025-03-11", status=1).stderr
    assert "no store" in apollo("report", "--store", tmp_path / "none", status=1).stderr
    assert not (tmp_path / "none").exists()


@given(st.integers(-(10**16), 10**16), st.integers(0, 40_000 * DAY), st.integers(60 * SECOND, 366 * DAY))
def test_the_axis_covers_its_span_in_bounded_steps(first, length, window):
    axis = axis_over(first, first + length, window)
    assert axis.origin <= first <= first + length < axis.origin + axis.steps * axis.step
    assert axis.steps <= MOST_STEPS + 1
