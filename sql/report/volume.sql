-- A step of the time axis, counted from $origin, with its number of snippets.
SELECT (epoch_us(timestamp) - $origin) // $step AS step_no, count(*) AS snippets
FROM stored.snippets
WHERE timestamp >= make_timestamptz($start) AND timestamp < make_timestamptz($stop)
GROUP BY step_no
