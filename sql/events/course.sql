-- One of $steps equal parts of an event's life, with its number of snippets.
SELECT (epoch_us(timestamp) - $first) // (($last - $first) // $steps + 1) AS step_no, count(*) AS snippets
FROM event_members
GROUP BY ALL
