"""Read all of `APOLLO_INBOX`, and track a range of days in one run, in large batches of windows.

Events carry over from day to day, so earlier snippets that have not been tracked yet are tracked too.
A store that already reaches past the range keeps its later days.
"""

from airflow.sdk import DAG, Param

from event_detection.dags.wiring import DEFAULT_ARGS, add_tasks

START = "The first day (UTC). Days from here on are tracked afresh. Empty: only what has not been done."
END = "The last day (UTC), included. Empty: up to now."

with DAG(
    "apollo_backfill",
    description="Find events in a range of days, in one run",
    doc_md=__doc__,
    schedule=None,
    params={
        "start": Param(None, type=["null", "string"], format="date", description=START),
        "end": Param(None, type=["null", "string"], format="date", description=END),
    },
    is_paused_upon_creation=False,
    max_active_runs=1,
    default_args=DEFAULT_ARGS,
    tags={"apollo"},
) as dag:
    add_tasks()
