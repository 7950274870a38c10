-- A snippet of a batch, as detectors take it.
SELECT
    CAST($first_window AS BIGINT) + (epoch_us(timestamp) - $start) // $size AS window_no,
    snippet_id,
    epoch_us(timestamp) AS time,
    content,
    author,
    reposts,
    followers,
    tags,
    mentions
FROM stored_snippets
WHERE timestamp >= make_timestamptz($start) AND timestamp < make_timestamptz($stop)
