-- The time of a wanted snippet from before the span.
SELECT snippet_id, epoch_us(timestamp) AS time, CAST(0 AS BIGINT) AS folded
FROM stored_snippets
SEMI JOIN wanted USING (snippet_id)
WHERE timestamp >= make_timestamptz($start) AND timestamp < make_timestamptz($stop)
