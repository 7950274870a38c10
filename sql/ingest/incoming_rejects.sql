-- One row is a record that could not be read.
SELECT judged.source_no, names.file, judged.position, judged.verdict AS reason
FROM judged
INNER JOIN names USING (source_no)
WHERE judged.verdict <> 'skip'
ORDER BY judged.source_no, judged.position
