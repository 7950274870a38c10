-- A rejected record that the store does not list yet.
SELECT now() AS recorded_at, file, position, reason
FROM (
    SELECT file, position, reason FROM incoming_rejects
    EXCEPT
    SELECT file, position, reason FROM stored_rejects
) AS unlisted
ORDER BY file, position
