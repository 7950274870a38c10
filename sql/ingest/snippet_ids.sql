-- The id of a record that is a snippet, in one of $parts parts of the ids.
SELECT snippet_id FROM judged
WHERE verdict IS NULL AND ($parts = 1 OR snippet_id % $parts = $part)
