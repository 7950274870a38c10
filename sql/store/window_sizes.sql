-- A window that holds snippets, and the bytes of their texts.
WITH shifted AS (
    SELECT epoch_us(timestamp) - $offset AS time, strlen(content) AS bytes
    FROM stored_snippets
    WHERE timestamp >= make_timestamptz($start) AND timestamp < make_timestamptz($stop)
)

-- Division truncates, and times before 1970 must round down too.
SELECT time // $size - CAST(time % $size < 0 AS BIGINT) AS window_no, count(*) AS snippets, sum(bytes) AS bytes
FROM shifted
GROUP BY window_no
ORDER BY window_no
