-- A file with rejected records, and the first of them. The most recent files come first.
SELECT file, count(*) AS records, min(position) AS first_position, first(reason ORDER BY position, reason) AS reason
FROM rejects
GROUP BY file
ORDER BY max(recorded_at) DESC, file ASC
LIMIT $most
