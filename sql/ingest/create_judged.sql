-- One row is a staged record, with its time read and its final verdict: null for a snippet.
CREATE OR REPLACE TEMP VIEW judged AS
WITH timed AS (
    SELECT
        staged.rowid AS row_no,
        staged.* REPLACE (coalesce(staged.timestamp, written_times.moment) AS timestamp)
    FROM staged
    LEFT JOIN written_times USING (source_no, written_time)
)

SELECT
    * REPLACE (
        CASE
            WHEN verdict IS NOT NULL THEN verdict
            WHEN timestamp IS NULL THEN 'cannot read the time "' || left(written_time, 60) || '"'
            WHEN timestamp NOT BETWEEN '1800-01-01 00:00:00Z' AND '2200-01-01 00:00:00Z'
                THEN 'the time is not between the years 1800 and 2200'
        END AS verdict
    ),
    -- It depends on neither the file's name, its format nor the order of rows.
    xor(digest, coalesce(epoch_us(timestamp), 0)) & 9223372036854775807 AS snippet_id
FROM timed
