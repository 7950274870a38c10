"""A real scheduler with PostgreSQL, Redis and two Celery workers. The stages of one history share the cluster."""

from datetime import UTC, datetime

from event_detection.deployment import Deployment
from event_detection.launcher.compose import write_env_file
from event_detection.store.status import read_status
from tests.airflow.cluster import Cluster
from tests.airflow.inboxes import drop
from tests.airflow.programs import need_module
from tests.airflow.runs import clear, finished_runs, path_of, states, trigger, wait_for
from tests.streams import HOUR, START, news_stream, query, results


def test_any_mix_of_runs_ends_in_the_tables_of_one_run(tmp_path, apollo):
    need_module("celery", "celery")
    config = drop(tmp_path / "apollo.toml", "[resources]\nbatch_snippets = 400\n")
    deployment = Deployment.prepare(tmp_path / "store", tmp_path / "inbox", config)
    write_env_file(tmp_path / ".env", deployment, 8080)
    records = news_stream(hours=60, stories=16)
    late, early, newest = records[300:340], records[:300] + records[340:1000], records[1000:]

    with Cluster(tmp_path, tmp_path / ".env").up() as cluster:
        first_run = backfill_the_first_day(cluster, deployment, early)
        drop(deployment.inbox / "newest.jsonl", newest)
        overlap_schedules_with_a_backfill(cluster)
        drop(deployment.inbox / "late.jsonl", late)
        clear_a_task(cluster, first_run)
        updates = cluster.api.call("GET", "assets/events", params={"order_by": "timestamp"})["asset_events"]
        fail_two_tasks(cluster, first_run)
        for name in ("api-server", "dag-processor", "scheduler", "worker"):
            wait_for(lambda name=name: cluster.is_healthy(name), f"the health check of {name}")
        for name in ("worker", "worker-2"):
            assert "succeeded" in cluster.log_of(name)

    apollo("run", drop(tmp_path / "all.jsonl", records), "--store", tmp_path / "expected")
    assert results(deployment.store) == results(tmp_path / "expected")
    assert results(deployment.store)["events"]
    assert len(updates) >= 6 and {each["name"] for each in updates} == {"apollo_events"}
    assert sum(each["extra"]["new_snippets"] for each in updates) == len(records)
    assert [each.file for each in read_status(deployment.store).set_aside_files] == ["broken.parquet"]


def backfill_the_first_day(cluster, deployment, records):
    for number in range(0, len(records), 3):
        drop(deployment.inbox / f"part-{number:04}.jsonl", records[number : number + 3])
    drop(deployment.inbox / "broken.parquet", "PAR1 and no more")
    day = datetime.fromtimestamp(START, UTC).date().isoformat()
    run = trigger(cluster.api, "apollo_backfill", start=day, end=day)
    assert [each["state"] for each in finished_runs(cluster.api, 1)] == ["success"]
    tasks = states(cluster.api, run)
    assert len(tasks["ingest"]) > 1 and len(tasks["count"]) > 1
    assert {state for each in tasks.values() for state in each} == {"success"}
    assert query(deployment.store, "SELECT epoch(interval_end) FROM runs") == [(START + 24 * HOUR,)]
    return run


def overlap_schedules_with_a_backfill(cluster):
    first, last = (datetime.fromtimestamp(START + hour * HOUR, UTC).isoformat() for hour in (30, 31))
    backfill = ["airflow", "backfill", "create", "--dag-id", "apollo_hourly", "--from-date", first, "--to-date", last]
    created = cluster.execute("scheduler", [*backfill, "--run-backwards"])
    assert created.returncode == 0, created.stdout + created.stderr
    for dag_id in ("apollo_hourly", "apollo_daily"):
        cluster.api.set_paused(dag_id, False)
    runs = finished_runs(cluster.api, 5)
    assert {run["state"] for run in runs} == {"success"}
    scheduled, backfilled = ([run for run in runs if run["run_type"] == kind] for kind in ("scheduled", "backfill"))
    assert {run["dag_id"] for run in scheduled} == {"apollo_hourly", "apollo_daily"} and len(backfilled) == 2
    assert any(
        a["start_date"] < b["end_date"] and b["start_date"] < a["end_date"] for a in scheduled for b in backfilled
    )


def clear_a_task(cluster, run):
    clear(cluster.api, run, "scan")
    assert {each["state"] for each in finished_runs(cluster.api, 5)} == {"success"}


def fail_two_tasks(cluster, run):
    """What was read is still published, and the run shows as failed."""
    for task_id in ("ingest", "count"):
        cluster.api.call("PATCH", f"{path_of(run)}/taskInstances/{task_id}/0", json={"new_state": "failed"})
    clear(cluster.api, run, "track")
    finished_runs(cluster.api, 5)
    tasks = states(cluster.api, run)
    assert "failed" in tasks["count"] and tasks["track"] == tasks["publish"] == ["success"]
    assert cluster.api.call("GET", path_of(run))["state"] == "failed"
