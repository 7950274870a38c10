-- How many published snippets lie beyond the last window tracked.
SELECT count(*) AS snippets
FROM stored.snippets
WHERE timestamp >= make_timestamptz($start)
