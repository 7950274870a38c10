-- One row: the earliest and latest time among the incoming snippets, and whether they are many and came roughly in
-- time order, forwards or backwards. A stretch is about a row group of Parquet.
WITH stretches AS (
    SELECT epoch_us(min(timestamp)) AS earliest, epoch_us(max(timestamp)) AS latest
    FROM judged
    WHERE verdict IS NULL
    GROUP BY row_no >> 17
)

SELECT
    min(earliest) AS earliest,
    max(latest) AS latest,
    count(*) > 2 AND sum(latest - earliest) <= 2 * (max(latest) - min(earliest)) AS is_in_order
FROM stretches
