-- The run that is being published.
SELECT
    now() AS recorded_at,
    $run_id AS run_id,
    make_timestamptz(CAST(coalesce($tracked_from, $until) AS BIGINT)) AS interval_start,
    make_timestamptz(CAST($until AS BIGINT)) AS interval_end,
    $detector AS detector,
    $rebuilt AS rebuilt,
    $files AS files,
    $records AS records,
    $new_snippets AS new_snippets,
    $records - $new_snippets - $skipped - $rejected AS duplicates,
    $skipped AS skipped,
    $rejected AS rejected,
    $events AS events,
    round($ingest_seconds, 3) AS ingest_seconds,
    round($track_seconds, 3) AS track_seconds,
    round($publish_seconds, 3) AS publish_seconds
