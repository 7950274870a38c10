-- How many snippets lie beyond the last window tracked.
SELECT count(*) AS snippets FROM stored_snippets
WHERE timestamp >= make_timestamptz($start)
