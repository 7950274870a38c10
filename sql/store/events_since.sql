-- How many events have had a snippet since $start.
SELECT count(*) AS events FROM events WHERE last_seen >= make_timestamptz($start)
