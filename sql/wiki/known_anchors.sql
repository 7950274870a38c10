-- One row is a wanted phrase that some page links.
WITH linked AS (
    SELECT key, anchor FROM read_parquet($lexicon)
    WHERE anchor > 0
)

SELECT wanted.position, linked.anchor
FROM wanted
INNER JOIN linked ON wanted.key = linked.key
