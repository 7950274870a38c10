-- One of the first records that the last reading rejected.
SELECT file, position, reason, count(*) OVER () AS total FROM incoming_rejects
ORDER BY source_no, position LIMIT 3
