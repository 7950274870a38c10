"""The DAGs as Airflow parses them. It does so in a process of its own, since importing it changes logging."""

import json
import subprocess
import sys

import pytest

from tests.airflow.programs import need_module, plain_environment

DESCRIBE = """
import json, sys
from airflow.dag_processing.dagbag import DagBag

def describe(task):
    return {
        "after": sorted(task.upstream_task_ids), "rule": task.trigger_rule, "mapped": task.is_mapped,
        "doc": task.doc_md, "retries": task.retries, "timeout": bool(task.execution_timeout),
        "outlets": [asset.name for asset in task.outlets], "waits_for_past": task.depends_on_past,
    }

bag = DagBag(sys.argv[2])
assert not bag.import_errors, bag.import_errors
found = {
    dag.dag_id: {
        "timetable": type(dag.timetable).__name__, "catchup": dag.catchup, "doc": dag.doc_md,
        "tasks": {task.task_id: describe(task) for task in dag.tasks},
    }
    for dag in bag.dags.values()
}
with open(sys.argv[1], "w") as file:
    json.dump(found, file)
"""


@pytest.fixture(scope="module")
def dags(tmp_path_factory, apollo):
    need_module("airflow", "airflow")
    home = tmp_path_factory.mktemp("airflow")
    command = [sys.executable, "-c", DESCRIBE, home / "dags.json", apollo("airflow", "dags").stdout.strip()]
    subprocess.run(command, env=plain_environment() | {"AIRFLOW_HOME": str(home)}, check=True)
    return json.loads((home / "dags.json").read_text())


def test_schedules_have_data_intervals_and_do_not_catch_up(dags):
    assert {name: (dag["timetable"], dag["catchup"]) for name, dag in dags.items()} == {
        "apollo_hourly": ("CronDataIntervalTimetable", False),
        "apollo_daily": ("CronDataIntervalTimetable", False),
        "apollo_backfill": ("NullTimetable", False),
    }


def test_the_stages_are_tasks_and_only_track_can_stop_publish(dags):
    for dag in dags.values():
        tasks = dag["tasks"]
        assert {name: (task["after"], task["rule"]) for name, task in tasks.items()} == {
            "scan": ([], "all_success"),
            "ingest": (["scan"], "all_success"),
            "plan": (["ingest"], "all_done"),
            "count": (["plan"], "all_success"),
            "track": (["count"], "all_done"),
            "publish": (["track"], "all_success"),
            "done": (["ingest", "publish", "scan"], "none_failed"),
        }
        assert {name for name, task in tasks.items() if task["mapped"]} == {"ingest", "count"}
        assert {name for name, task in tasks.items() if not task["retries"]} == {"count"}
        assert tasks["publish"]["outlets"] == ["apollo_events"]
        assert dag["doc"] and all(task["doc"] and task["timeout"] for task in tasks.values())
        assert not any(task["waits_for_past"] for task in tasks.values())
