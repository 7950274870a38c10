-- The text of a snippet that joins.
SELECT epoch_us(timestamp) AS time, snippet_id, content
FROM stored_snippets
SEMI JOIN joins USING (snippet_id)
WHERE timestamp >= make_timestamptz($start) AND timestamp < make_timestamptz($stop)
