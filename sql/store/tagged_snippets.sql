-- A snippet of a span of time that has tags, or may hold a hashtag.
SELECT epoch_us(timestamp) AS time, snippet_id, content, tags
FROM stored_snippets
WHERE
    timestamp >= make_timestamptz($start) AND timestamp < make_timestamptz($stop)
    AND (len(tags) > 0 OR contains(content, '#'))
ORDER BY time, snippet_id
