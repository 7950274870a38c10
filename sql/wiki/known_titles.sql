-- One row is a wanted phrase that is a title.
SELECT wanted.position
FROM wanted
INNER JOIN read_parquet($lexicon) AS lexicon ON wanted.key = lexicon.key
WHERE lexicon.title
