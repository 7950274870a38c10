-- One row is a record that is a snippet. Several may have the same id.
CREATE OR REPLACE TEMP VIEW incoming AS
SELECT
    judged.source_no,
    judged.position,
    coalesce(repeats.snippet_id, judged.snippet_id) AS snippet_id,
    judged.source_id,
    judged.timestamp,
    judged.content,
    judged.author,
    judged.reposts,
    judged.followers,
    judged.tags,
    judged.mentions,
    judged.extra
FROM judged
LEFT JOIN repeats USING (row_no)
WHERE judged.verdict IS NULL
