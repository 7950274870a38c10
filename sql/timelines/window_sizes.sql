-- The start of a window that has events, with the number of events and snippets that its timeline lists.
SELECT epoch_us(window_start) AS start, count(*) + sum(new_snippets) AS lines
FROM stored_timeline
WHERE window_start >= make_timestamptz($start)
GROUP BY window_start
ORDER BY window_start
