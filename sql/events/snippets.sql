-- A snippet of one event, in time order. `example_rank` is set for its most telling ones.
WITH members AS (
    SELECT snippet_id, event_examples.rank
    FROM event_snippets
    LEFT JOIN event_examples USING (event_id, snippet_id)
    WHERE event_id = $event_id
)

SELECT snippets.*, members.rank AS example_rank
FROM snippets
INNER JOIN members USING (snippet_id)
WHERE snippets.timestamp >= make_timestamptz($first) AND snippets.timestamp <= make_timestamptz($last)
ORDER BY snippets.timestamp, snippets.snippet_id
