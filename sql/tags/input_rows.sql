-- One row is a record of the input, in input order, even one without a text: output lines must match input rows.
SELECT coalesce(content, '') AS content
FROM judged
ORDER BY source_no, position
