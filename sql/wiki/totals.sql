-- The one row counts the lexicon's phrases, and digests them whatever their order.
SELECT
    count(*) FILTER (WHERE title) AS titles,
    count(*) FILTER (WHERE anchor > 0) AS anchors,
    md5(sum(hash(key, title, anchor))::VARCHAR) AS version
FROM phrases
