-- A snippet that joins the event of an entry in its window.
WITH joined AS (
    SELECT epoch_us(window_start) AS start, event_id, snippet_id
    FROM stored_memberships
    WHERE joined AND window_start >= make_timestamptz($start) AND window_start < make_timestamptz($stop)
)

SELECT entries.entry_no, joined.snippet_id, snippets.content
FROM joined
INNER JOIN entries USING (start, event_id)
INNER JOIN stored_snippets AS snippets USING (snippet_id)
WHERE snippets.timestamp >= make_timestamptz($start - $reach) AND snippets.timestamp < make_timestamptz($stop)
ORDER BY entries.entry_no, snippets.timestamp, joined.snippet_id
