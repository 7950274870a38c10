-- One row is a wanted phrase that is a title.
WITH titles AS (
    SELECT key FROM read_parquet($lexicon)
    WHERE title
)

SELECT wanted.position
FROM wanted
SEMI JOIN titles ON wanted.key = titles.key
