-- One row is a snippet without an id that its source holds more than once, from the second on, with an id of its own.
WITH unnamed AS NOT MATERIALIZED (
    SELECT *
    FROM judged
    WHERE source_id IS NULL AND verdict IS NULL
),

shared AS (
    SELECT snippet_id
    FROM unnamed
    GROUP BY snippet_id
    HAVING count(*) > 1
),

numbered AS (
    SELECT
        *,
        -- The other fields go before the position, so that the order of rows does not decide which gets which id.
        row_number() OVER (
            PARTITION BY source_no, snippet_id ORDER BY reposts, followers, tags, mentions, extra, position
        ) AS copy_no
    FROM unnamed
    SEMI JOIN shared USING (snippet_id)
)

SELECT source_no, position, snippet_id_of(source_id, timestamp, content, author, copy_no) AS snippet_id
FROM numbered
WHERE copy_no > 1
