-- How many snippets a source has, and how many of them the store holds.
SELECT count(*) AS snippets, count(*) FILTER (snippet_id IN (SELECT snippet_id FROM stored_snippets)) AS known
FROM incoming
WHERE source_no = $source_no
