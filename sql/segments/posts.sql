-- One row is a snippet that counts as evidence: all but the repeats of a retweet within a window.
-- `voice` numbers the authors; a snippet without one speaks for itself. `third` cuts a window into equal parts.
WITH first_retweets AS (
    SELECT min(snippet) AS snippet
    FROM batch
    WHERE starts_with(content, 'RT @')
    GROUP BY window_no, content
),

voices AS (
    SELECT author, min(snippet) AS voice
    FROM batch
    WHERE author != ''
    GROUP BY author
)

SELECT
    batch.snippet,
    batch.window_no,
    coalesce(voices.voice, batch.snippet) AS voice,
    greatest(batch.reposts, 0) AS reposts,
    greatest(batch.followers, 0) AS followers,
    (ntile(3) OVER (PARTITION BY batch.window_no ORDER BY batch.snippet))::TINYINT AS third
FROM batch
LEFT JOIN voices ON batch.author = voices.author
WHERE NOT starts_with(batch.content, 'RT @') OR batch.snippet IN (SELECT first_retweets.snippet FROM first_retweets)
