"""A DAG run on the local Airflow against `apollo run` on the same input, and the cost of an inbox that has grown."""

import json
import os
import shutil
import socket
import time
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from benchmarks.inputs import NEW_YEAR, busy_feed
from benchmarks.timing import APOLLO, data_folder, time_process
from event_detection.deployment import Deployment

if TYPE_CHECKING:
    from event_detection.launcher.api import Api

REPEATS = 3


def main(work: Path) -> None:
    if not find_spec("airflow"):
        print("Skipped: Airflow is not installed.")
        return
    from event_detection.launcher.home import HOST, Home
    from event_detection.launcher.local import local_airflow

    with socket.create_server((HOST, 0)) as free:
        home = Home(work.resolve() / "airflow", free.getsockname()[1])
    deployment = Deployment.prepare(work / "store", work / "inbox", None)
    inputs = {"Apollo's sample": data_folder() / "apollo/sample.json", "the busy feed": busy_feed(work)}
    with local_airflow(home, deployment) as airflow:
        # Airflow's first task loads code that later ones find ready.
        dag_seconds(airflow.api)
        for label, file in inputs.items():
            empty(deployment.store, deployment.inbox, work / "direct")
            backdate(Path(shutil.copy(file, deployment.inbox)))
            seconds = dag_seconds(airflow.api)
            direct = time_process([APOLLO, "run", file, "--store", work / "direct"]).seconds
            show(f"a DAG run on {label}", seconds, direct, "apollo run")
        young, old = (hourly_seconds(airflow.api, deployment, hours) for hours in (48, 8760))
        show("one more file, in an inbox of 8,760", old, young, "an inbox of 48")


def hourly_seconds(api: "Api", deployment: Deployment, hours: int) -> float:
    """The median run that finds one new file beside those of so many hours."""

    def arrive(hour: int) -> None:
        path = deployment.inbox / f"{hour:05}.jsonl"
        path.write_text(json.dumps({"content": f"the news of hour {hour}", "timestamp": NEW_YEAR + hour * 3600}))
        backdate(path)

    empty(deployment.store, deployment.inbox)
    for hour in range(hours):
        arrive(hour)
    dag_seconds(api)
    seconds = []
    for hour in range(hours, hours + REPEATS):
        arrive(hour)
        seconds.append(dag_seconds(api))
    return sorted(seconds)[REPEATS // 2]


def dag_seconds(api: "Api") -> float:
    """From the run's start to its end, by Airflow's own record."""
    runs = "dags/apollo_backfill/dagRuns"
    run = api.call("POST", runs, json={"logical_date": None})
    while run["state"] != "success":
        if run["state"] == "failed":
            raise SystemExit("The DAG run failed.")
        time.sleep(1)
        run = api.call("GET", f"{runs}/{quote(run['dag_run_id'])}")
    return (datetime.fromisoformat(run["end_date"]) - datetime.fromisoformat(run["start_date"])).total_seconds()


def empty(*folders: Path) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()


def backdate(path: Path) -> None:
    """A run would otherwise wait to see whether the file is complete."""
    os.utime(path, (NEW_YEAR, NEW_YEAR))


def show(label: str, seconds: float, baseline: float, baseline_label: str) -> None:
    print(f"{label:<48} {seconds / baseline:7.2f} x {baseline_label:<24} {seconds:7.2f} s", flush=True)
