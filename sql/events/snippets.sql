-- A snippet of one event, in time order. `example_rank` is set for its most telling ones.
SELECT snippets.*, event_examples.rank AS example_rank
FROM snippets
INNER JOIN event_snippets USING (snippet_id)
LEFT JOIN event_examples USING (event_id, snippet_id)
WHERE
    event_snippets.event_id = $event_id
    AND snippets.timestamp >= make_timestamptz($first) AND snippets.timestamp <= make_timestamptz($last)
ORDER BY snippets.timestamp, snippets.snippet_id
