-- An incoming snippet that the store lacks. In time order, so that a batch reads only its own row groups.
SELECT snippet_id, source_id, timestamp, content, author, reposts, followers, tags, mentions, extra
FROM incoming
ANTI JOIN contested USING (snippet_id)
UNION ALL
SELECT snippet_id, source_id, timestamp, content, author, reposts, followers, tags, mentions, extra
FROM contested
WHERE is_incoming
ORDER BY timestamp
