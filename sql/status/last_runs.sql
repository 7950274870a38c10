-- One of the latest runs, newest first.
SELECT
    run_id,
    epoch_us(recorded_at) AS finished_at,
    epoch_us(interval_end) AS reached,
    files,
    new_snippets,
    rejected,
    events,
    round(ingest_seconds + track_seconds + publish_seconds, 3) AS seconds
FROM runs
ORDER BY run_id DESC
LIMIT $most
