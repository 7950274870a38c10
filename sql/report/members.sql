-- A row of `event_snippets` dated between $start and $stop. A number is far quicker to group and to join than an id.
WITH aliases AS MATERIALIZED (
    SELECT alias_id, hash(event_id) AS event_key FROM event_aliases
),

members AS (
    SELECT aliases.event_key, memberships.snippet_id
    FROM stored.memberships AS memberships
    INNER JOIN aliases ON memberships.event_id = aliases.alias_id
    GROUP BY aliases.event_key, memberships.snippet_id
    HAVING stored.joined_last(memberships.window_start, memberships.joined)
)

SELECT members.event_key, snippets.snippet_id, epoch_us(snippets.timestamp) AS time
FROM stored.snippets
INNER JOIN members USING (snippet_id)
WHERE snippets.timestamp >= make_timestamptz($start) AND snippets.timestamp < make_timestamptz($stop)
