-- One row: the earliest and latest time among the incoming snippets, and whether they came in long stretches that
-- hardly overlap in time. A stretch is at most about a row group of Parquet.
WITH stretches AS (
    SELECT count(*) AS snippets, epoch_us(min(timestamp)) AS earliest, epoch_us(max(timestamp)) AS latest
    FROM judged
    WHERE verdict IS NULL
    GROUP BY source_no, position >> 17
)

SELECT
    min(earliest) AS earliest,
    max(latest) AS latest,
    count(*) > 2 AND avg(snippets) > 30000
    AND sum(latest - earliest) <= 2 * (max(latest) - min(earliest)) AS is_in_order
FROM stretches
