"""The tasks that every Apollo DAG has, and the Asset that they update."""

from datetime import timedelta
from typing import Any

from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import (
    Asset,
    ExceptionRetryPolicy,
    RetryAction,
    RetryRule,
    TriggerRule,
    chain,
    get_current_context,
    task,
)

from event_detection.errors import UserError
from event_detection.pipeline.scheduled import Request, steps

# It has no URI, since Airflow ties a name to one URI for good, and a store may move. Its events name the store.
EVENTS = Asset("apollo_events")

DEFAULT_ARGS = {
    "owner": "apollo",
    "retries": 3,
    "retry_delay": timedelta(minutes=1),
    "retry_policy": ExceptionRetryPolicy(rules=[RetryRule(exception=UserError, action=RetryAction.FAIL)]),
    # This includes waiting for other runs. Work is saved as it goes, so the next try carries on.
    "execution_timeout": timedelta(hours=3),
}


def request() -> Request:
    context = get_current_context()
    if context["dag_run"].run_type in ("scheduled", "backfill") and (end := context.get("data_interval_end")):
        return Request.for_interval(end)
    # The interval of a run started by hand is missing, or is not the one that was asked for.
    return Request.for_days(context["params"].get("start"), context["params"].get("end"))


@task
def scan() -> list[list[str]]:
    """Find the files of the inbox that are new or have changed, and share them out."""
    with steps(request()) as run:
        return run.scan()


# Airflow shows the docstrings of unmapped tasks only.
@task(doc_md="Read a share of the files into the store. A bad file is set aside; one still being written waits.")
def ingest(names: list[str]) -> None:
    with steps(request()) as run:
        run.ingest(*names)


@task(trigger_rule=TriggerRule.ALL_DONE)
def plan() -> list[list[list[int]]]:
    """Find the windows that are new or have gained late snippets, and share them out."""
    with steps(request()) as run:
        return run.plan()


@task(retries=0, doc_md="Count a share of the windows. This only saves time: `track` counts whatever is missing.")
def count(batches: list[list[int]]) -> None:
    with steps(request()) as run:
        run.count(batches)


@task(trigger_rule=TriggerRule.ALL_DONE)
def track() -> None:
    """Follow events through the windows in order, up to the end of the run's interval."""
    with steps(request()) as run:
        run.track()


@task(outlets=[EVENTS], multiple_outputs=False)
def publish() -> dict[str, Any]:
    """Write the timelines and `events.duckdb`, let readers see the run, and update the Asset."""
    with steps(request()) as run:
        outcome = run.publish()
    get_current_context()["outlet_events"][EVENTS].extra = outcome
    return outcome


def add_tasks() -> None:
    """To the DAG that is being defined."""
    shares = scan()
    ingested, batches, published = ingest.expand(names=shares), plan(), publish()
    done = EmptyOperator(
        task_id="done",
        trigger_rule=TriggerRule.NONE_FAILED,
        doc_md="A run publishes what it has even if reading failed. This task then marks the run as failed.",
    )
    chain(ingested, batches)
    chain(count.expand(batches=batches), track(), published)
    chain([shares, ingested, published], done)
