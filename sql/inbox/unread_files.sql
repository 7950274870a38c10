-- A listed file that is new, has changed, or was set aside before $retry_before.
WITH latest AS (
    SELECT file, size, modified_ns, error, recorded_at
    FROM stored_inbox_files
    QUALIFY row_number() OVER (PARTITION BY file ORDER BY recorded_at DESC) = 1
),

dealt_with AS (
    SELECT file, size, modified_ns
    FROM latest
    WHERE error IS NULL OR recorded_at >= make_timestamptz($retry_before)
)

SELECT listed.file
FROM listed ANTI JOIN dealt_with USING (file, size, modified_ns)
ORDER BY listed.file
