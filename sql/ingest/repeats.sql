-- One row is a snippet whose id another has too, with its final id. Copies within a source that gave them no ids
-- are separate posts, so each after the first gets a new one.
WITH shared AS (
    SELECT snippet_id
    FROM judged
    WHERE verdict IS NULL
    GROUP BY snippet_id
    HAVING count(*) > 1
),

sharing AS (
    SELECT judged.*
    FROM judged
    SEMI JOIN shared USING (snippet_id)
    WHERE judged.verdict IS NULL
),

numbered AS (
    SELECT
        row_no,
        snippet_id,
        source_id,
        -- The other fields go before the position, so that the order of rows does not decide which gets which id.
        row_number() OVER (
            PARTITION BY source_no, snippet_id ORDER BY reposts, followers, tags, mentions, extra, position
        ) AS copy_no
    FROM sharing
)

SELECT
    row_no,
    if(source_id IS NULL AND copy_no > 1, digest_of(concat(snippet_id, chr(31), copy_no)), snippet_id) AS snippet_id
FROM numbered
