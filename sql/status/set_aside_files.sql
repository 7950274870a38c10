-- A file of the inbox whose latest reading failed.
SELECT file, arg_max_null(error, recorded_at) AS reason
FROM stored.inbox_files
GROUP BY file
HAVING reason IS NOT NULL
ORDER BY file
