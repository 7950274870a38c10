-- One of $most snippets that tell an event's story, in time order: its first and last, its most telling, then a sample.
WITH texts AS (
    SELECT
        content,
        epoch_us(min(timestamp)) AS time,
        arg_min(author, (timestamp, snippet_id)) AS author,
        count(*) AS copies,
        min(example_rank) AS example_rank,
        min(snippet_id) AS snippet_id
    FROM event_members
    GROUP BY content
),

chosen AS (
    SELECT *, time IN (min(time) OVER (), max(time) OVER ()) AS is_end
    FROM texts
    ORDER BY is_end DESC, example_rank ASC NULLS LAST, snippet_id ASC
    LIMIT $most
)

SELECT time, author, content, copies FROM chosen
ORDER BY time, snippet_id
