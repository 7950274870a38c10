-- A member of an open event, for the next span. So that a long event costs no more than a short one, settled
-- snippets that are in the same events fold into one, unless they are in a sample or are an event's first or last.
WITH open_members AS MATERIALIZED (
    SELECT
        members.*,
        members.time >= $settled
        OR members.snippet_id <= ledger.settled_sample_end
        OR members.snippet_id IN (ledger.first_snippet, ledger.last_settled_snippet) AS is_needed
    FROM members
    INNER JOIN ledger USING (event)
    WHERE NOT ledger.is_closed
),

snippets AS MATERIALIZED (
    SELECT snippet_id, any_value(folded) AS folded, bool_or(is_needed) AS is_needed, bit_xor(hash(event)) AS event_set
    FROM open_members
    GROUP BY snippet_id
),

kept AS (
    SELECT snippet_id, folded FROM snippets
    WHERE is_needed
    UNION ALL
    SELECT max(snippet_id) AS snippet_id, CAST(sum(folded + 1) - 1 AS BIGINT) AS folded
    FROM snippets
    WHERE NOT is_needed
    GROUP BY event_set
)

SELECT open_members.event, open_members.snippet_id, open_members.time, kept.folded
FROM open_members
INNER JOIN kept USING (snippet_id)
