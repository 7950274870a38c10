"""Every midnight (UTC), read the new files of `APOLLO_INBOX` and bring `APOLLO_STORE` up to the end of the day.

A run started by hand takes in everything up to now. Any run or task may be cleared, repeated or backfilled.
`apollo status` shows the result.
"""

from airflow.sdk import DAG, CronDataIntervalTimetable

from event_detection.dags.wiring import DEFAULT_ARGS, add_tasks

with DAG(
    "apollo_daily",
    description="Find events in the inbox, day by day",
    doc_md=__doc__,
    schedule=CronDataIntervalTimetable("0 0 * * *", timezone="UTC"),
    # One run makes up for all that were missed.
    catchup=False,
    max_active_runs=1,
    default_args=DEFAULT_ARGS,
    tags={"apollo"},
) as dag:
    add_tasks()
