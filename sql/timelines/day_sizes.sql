-- A UTC day, counted from 1970, with the number of snippets that its timeline lists.
SELECT CAST(window_start AS DATE) - DATE '1970-01-01' AS day, sum(new_snippets) AS snippets
FROM stored_timeline
WHERE window_start >= make_timestamptz($start)
GROUP BY day
ORDER BY day
