-- The text of a snippet that describes an event now, or may later.
WITH wanted AS (
    SELECT members.snippet_id
    FROM members
    INNER JOIN ledger USING (event)
    WHERE
        (members.snippet_id <= ledger.sample_end AND (ledger.is_closed OR $is_last))
        OR (members.snippet_id <= ledger.settled_sample_end AND NOT ledger.is_closed)
),

known AS (
    SELECT snippet_id, epoch_us(timestamp) AS time, content, author, tags
    FROM stored_snippets
    WHERE timestamp >= make_timestamptz($start) AND timestamp < make_timestamptz($stop)
    UNION ALL
    SELECT snippet_id, time, content, author, tags FROM carried
    WHERE time < $start
)

SELECT known.* FROM known SEMI JOIN wanted USING (snippet_id)
