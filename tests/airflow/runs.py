"""Starts and awaits DAG runs through Airflow's REST API."""

import time
from urllib.parse import quote

# Generous, for a slow machine. Whatever fails ends the wait at once.
PATIENCE_SECONDS = 900


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(1)
    return result


def trigger(api, dag_id, logical_date=None, **conf):
    return api.call("POST", f"dags/{dag_id}/dagRuns", json={"logical_date": logical_date, "conf": conf})


def path_of(run):
    return f"dags/{run['dag_id']}/dagRuns/{quote(run['dag_run_id'])}"


def states(api, run):
    """The states of each task's instances."""
    found = {}
    for each in api.call("GET", f"{path_of(run)}/taskInstances")["task_instances"]:
        found.setdefault(each["task_id"], []).append(each["state"])
    return found


def clear(api, run, task_id):
    """The task and all that follow it."""
    body = {"dag_run_id": run["dag_run_id"], "task_ids": [task_id], "include_downstream": True}
    api.call("POST", f"dags/{run['dag_id']}/clearTaskInstances", json=body | {"dry_run": False, "only_failed": False})


def finished_runs(api, at_least):
    """All runs, once there are so many and none is active."""

    def finished():
        retrying = api.call("GET", "dags/~/dagRuns/~/taskInstances", params={"state": "up_for_retry"})
        assert not [(each["dag_run_id"], each["task_id"]) for each in retrying["task_instances"]]
        runs = api.call("GET", "dags/~/dagRuns")["dag_runs"]
        return len(runs) >= at_least and all(run["state"] in ("success", "failed") for run in runs) and runs

    return wait_for(finished, f"{at_least} runs")
