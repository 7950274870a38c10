-- An incoming snippet that the store lacks. In time order, so that a batch reads only its own row groups.
WITH settled AS NOT MATERIALIZED (
    SELECT snippet_id FROM contested
    UNION ALL
    SELECT snippet_id
    FROM stored_snippets
    WHERE timestamp BETWEEN make_timestamptz($first) AND make_timestamptz($last)
),

unstored AS NOT MATERIALIZED (
    SELECT incoming.*
    FROM incoming
    ANTI JOIN settled USING (snippet_id)
    UNION ALL BY NAME
    SELECT *
    FROM contested
    WHERE is_incoming
)

-- Rows that are in order already are spared the sort.
SELECT * FROM unstored
WHERE $is_in_order
UNION ALL
(
    SELECT * FROM unstored
    WHERE NOT $is_in_order
    ORDER BY timestamp
)
