-- A file that was set aside and has since left the inbox. This row ends the reports of it.
WITH set_aside AS (
    SELECT file
    FROM stored_inbox_files
    GROUP BY file
    HAVING arg_max_null(error, recorded_at) IS NOT NULL
)

SELECT now() AS recorded_at, set_aside.file, NULL AS size, NULL AS modified_ns, NULL AS error
FROM set_aside ANTI JOIN listed USING (file)
