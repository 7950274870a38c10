-- One row is a wanted phrase that some page links.
SELECT wanted.position, lexicon.anchor
FROM wanted
INNER JOIN read_parquet($lexicon) AS lexicon ON wanted.key = lexicon.key
WHERE lexicon.anchor > 0
