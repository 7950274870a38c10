-- A snippet in an event of the ledger, with its time.
WITH known AS (
    SELECT snippet_id, epoch_us(timestamp) AS time, 0 AS folded
    FROM stored_snippets
    WHERE timestamp >= make_timestamptz($start) AND timestamp < make_timestamptz($stop)
    UNION ALL
    SELECT DISTINCT snippet_id, time, folded FROM carried
    WHERE time < $start
)

SELECT found.event, found.snippet_id, known.time, known.folded
FROM found
INNER JOIN known USING (snippet_id)
