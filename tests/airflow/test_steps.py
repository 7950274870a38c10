import random
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from event_detection.detectors.pairs.detector import PairsDetector
from event_detection.errors import UserError
from event_detection.pipeline.scheduled import MAX_TASKS, Request, _shares, steps
from tests.airflow.inboxes import drop, take_steps
from tests.streams import HOUR, START, news_stream, results, run_records

RECORDS = news_stream()


def moment(hours):
    return datetime.fromtimestamp(START + hours * HOUR, UTC)


def day(number):
    return moment(24 * number).date().isoformat()


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    store = tmp_path_factory.mktemp("expected") / "store"
    run_records(store, RECORDS, detector="pairs")
    return results(store)


@pytest.fixture
def filled(deployment):
    drop(deployment.inbox / "posts.jsonl", RECORDS)
    drop(deployment.config, 'detector = "pairs"\n[resources]\nbatch_snippets = 300\n')
    return deployment


@pytest.mark.parametrize(("settings", "reached"), [("", 11), ('window = "3h"', 9), ('window_offset = "30m"', 10.5)])
def test_a_scheduled_run_stops_at_a_window_edge(filled, settings, reached):
    drop(filled.config, f'detector = "pairs"\n{settings}')
    assert take_steps(Request.for_interval(moment(11)))["until"] == moment(reached).isoformat()


def test_a_range_includes_its_last_day_and_is_tracked_afresh(filled, expected):
    assert take_steps(Request.for_days(None, day(0)))["until"] == moment(24).isoformat()
    take_steps()
    assert take_steps()["changed_from"] is None
    again = take_steps(Request.for_days(day(0), day(0)))
    assert (again["changed_from"], again["until"]) == (moment(0).isoformat(), moment(30).isoformat())
    assert results(filled.store) == expected


def test_a_range_must_run_forwards():
    with pytest.raises(UserError, match="after its end"):
        Request.for_days(day(1), day(0))


def test_no_run_reaches_into_the_future(filled):
    drop(filled.inbox / "stray.jsonl", [{"content": "from a wrong clock", "timestamp": "2099-01-01T00:00:00Z"}])
    assert take_steps(Request.for_days(None, "2100-01-01"))["until"] == moment(30).isoformat()


@pytest.mark.parametrize("lost", [None, "*.*"])
def test_track_uses_the_counts_that_are_whole(filled, expected, monkeypatch, lost):
    counted = []

    def count(*arguments, real=PairsDetector.count):
        counted.append(arguments)
        return real(*arguments)

    monkeypatch.setattr(PairsDetector, "count", count)
    with steps(Request()) as run:
        run.ingest(*run.scan()[0])
        for batches in run.plan():
            run.count(batches)
        by_workers = len(counted)
        for path in filled.store.glob(f"counts/{lost}"):
            path.unlink()
        run.track()
        run.publish()
    assert by_workers > 2 and len(counted) == (2 * by_workers if lost else by_workers)
    assert results(filled.store) == expected
    assert not (filled.store / "counts").exists()


@pytest.mark.parametrize("seed", range(3))
def test_the_steps_of_several_runs_may_interleave(deployment, expected, seed):
    rng = random.Random(seed)
    drop(deployment.config, 'detector = "pairs"\n[resources]\nbatch_snippets = 300\n')
    cuts = [0, *sorted(rng.sample(range(len(RECORDS)), 2)), len(RECORDS)]

    def stepping(number, request):
        drop(deployment.inbox / f"{number}.jsonl", RECORDS[cuts[number] : cuts[number + 1]])
        with steps(request) as run:
            for share in run.scan():
                yield
                run.ingest(*share)
            for batches in run.plan():
                yield
                run.count(batches)
            yield run.track()
            yield run.publish()

    ends = rng.sample([rng.randrange(30), rng.randrange(30), 30], 3)
    runs = [stepping(number, Request.for_interval(moment(end))) for number, end in enumerate(ends)]
    while runs:
        if next(run := rng.choice(runs), "done") == "done":
            runs.remove(run)
    assert results(deployment.store) == expected


@given(st.lists(st.integers(1, 10**9), max_size=3000), st.integers(1, 10**6))
def test_shares_are_few_and_leave_nothing_out(weights, fair):
    shares = _shares(weights, fair)
    assert len(shares) <= MAX_TASKS
    assert [each for share in shares for each in share] == list(range(len(weights)))
