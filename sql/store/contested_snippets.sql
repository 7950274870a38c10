-- The version that stays of a post that came more than once: the most reposted, then the greatest in other fields.
-- The stored version wins a tie, so reading a file again changes nothing.
WITH versions AS NOT MATERIALIZED (
    SELECT snippet_id, source_id, timestamp, content, author, reposts, followers, tags, mentions, extra, TRUE AS is_incoming
    FROM incoming
    UNION ALL
    SELECT *, FALSE AS is_incoming
    FROM stored_snippets
    WHERE timestamp BETWEEN make_timestamptz($first) AND make_timestamptz($last)
),

repeated AS (
    SELECT snippet_id FROM versions GROUP BY snippet_id HAVING count(*) > 1
)

SELECT versions.*, NOT bool_and(versions.is_incoming) OVER (PARTITION BY versions.snippet_id) AS was_stored
FROM versions
SEMI JOIN repeated USING (snippet_id)
QUALIFY row_number() OVER (
    PARTITION BY versions.snippet_id
    ORDER BY
        versions.reposts DESC, versions.followers DESC, versions.author DESC, versions.tags DESC,
        versions.mentions DESC, versions.extra DESC, versions.is_incoming ASC
) = 1
