import json

from event_detection.pipeline.scheduled import Request, steps
from event_detection.store.writer import writing
from tests.airflow.inboxes import drop, take_steps
from tests.streams import news_stream, query

RECORDS = news_stream(hours=6, stories=2)


def test_it_tells_what_the_store_holds(deployment, apollo):
    strays = [{"content": "when?", "timestamp": "soon"}, {"content": "later", "timestamp": "2099-01-01T00:00:00Z"}]
    drop(deployment.inbox / "posts.jsonl", RECORDS + strays)
    drop(deployment.inbox / "\x1b[2Jbad.parquet", "PAR1 and no more")
    take_steps()
    take_steps(Request(by_hand=False))

    status = json.loads(apollo("status", "--format", "json").stdout)
    assert (status["snippets"], status["waiting_snippets"]) == (len(RECORDS) + 1, 1)
    assert status["tracked_until"] == "2023-11-15T06:00:00Z"
    assert [(status["events"], status["open_events"])] == query(
        deployment.store, "SELECT count(*), count(*) FILTER (status != 'closed') FROM events"
    )
    assert [(run["run_id"], run["new_snippets"]) for run in status["last_runs"]] == [(2, 0), (1, len(RECORDS) + 1)]
    assert status["disk_bytes"] == sum(path.stat().st_size for path in deployment.store.rglob("*") if path.is_file())
    assert not status["unpublished_work"]

    text = apollo("status").stdout
    assert "up to 2023-11-15 06:00 UTC, by pairs, in windows of 1h" in text
    assert f"posts.jsonl: 1, first at record {len(RECORDS) + 1}" in text
    assert "set aside: 1." in text and "[2Jbad.parquet" in text and "\x1b" not in text


def test_it_does_not_wait_for_a_run_under_way(deployment, apollo, db):
    drop(deployment.inbox / "posts.jsonl", RECORDS)
    with steps(Request()) as run:
        run.ingest(*run.scan()[0])
    with writing(deployment.store, db):
        text = apollo("status").stdout
    assert "Snippets  0" in text and "A run is under way" in text and "No run has finished." in text


def test_a_missing_store_is_named_and_not_made(tmp_path, apollo):
    assert "no store at" in apollo("status", "--store", tmp_path / "none", status=1).stderr
    assert not (tmp_path / "none").exists()
