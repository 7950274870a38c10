-- The version that stays of a post that came more than once: the most reposted, then the greatest in other fields.
-- The stored version wins a tie, so reading a file again changes nothing.
WITH stored AS NOT MATERIALIZED (
    SELECT *
    FROM stored_snippets
    WHERE timestamp BETWEEN make_timestamptz($first) AND make_timestamptz($last)
),

stored_states AS (
    SELECT snippet_id, hash(reposts, followers, author, tags, mentions, extra) AS state FROM stored
),

disputed AS (
    SELECT snippet_id FROM repeats
    GROUP BY snippet_id
    HAVING count(*) > 1
    UNION
    SELECT snippet_id
    FROM (SELECT snippet_id, hash(reposts, followers, author, tags, mentions, extra) AS state FROM incoming) AS states
    INNER JOIN stored_states USING (snippet_id)
    WHERE states.state <> stored_states.state
),

versions AS (
    SELECT * EXCLUDE (source_no, position), TRUE AS is_incoming FROM incoming
    UNION ALL BY NAME
    SELECT *, FALSE AS is_incoming FROM stored
)

SELECT versions.*, NOT bool_and(versions.is_incoming) OVER (PARTITION BY versions.snippet_id) AS was_stored
FROM versions
SEMI JOIN disputed USING (snippet_id)
QUALIFY row_number() OVER (
    PARTITION BY versions.snippet_id
    ORDER BY
        versions.reposts DESC, versions.followers DESC, versions.author DESC, versions.tags DESC,
        versions.mentions DESC, versions.extra DESC, versions.is_incoming ASC
) = 1
