-- A snippet of an event, dated between $start and $stop. A number is far quicker to keep and to join than an id.
SELECT hash(event_snippets.event_id) AS event_key, snippets.snippet_id, epoch_us(snippets.timestamp) AS time
FROM stored.snippets
INNER JOIN event_snippets USING (snippet_id)
WHERE snippets.timestamp >= make_timestamptz($start) AND snippets.timestamp < make_timestamptz($stop)
