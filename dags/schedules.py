"""Read the new files of `APOLLO_INBOX`, and bring `APOLLO_STORE` up to the end of the run's interval.

A run started by hand takes in everything up to now. Any run or task may be cleared, repeated or backfilled.
`apollo status` shows the result.
"""

from airflow.sdk import DAG, CronDataIntervalTimetable

from event_detection.dags.wiring import DEFAULT_ARGS, add_tasks


def scheduled_dag(name: str, cron: str) -> DAG:
    with DAG(
        f"apollo_{name}",
        description=f"Find events in the inbox, {name}",
        doc_md=__doc__,
        # A bare cron string would give each run an empty interval.
        schedule=CronDataIntervalTimetable(cron, timezone="UTC"),
        # One run makes up for all that were missed.
        catchup=False,
        max_active_runs=1,
        default_args=DEFAULT_ARGS,
        tags={"apollo"},
    ) as dag:
        add_tasks()
    return dag


hourly = scheduled_dag("hourly", "0 * * * *")
daily = scheduled_dag("daily", "0 0 * * *")
