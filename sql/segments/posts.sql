-- One row is a snippet that counts as evidence: all but the repeats of a retweet within a window.
-- `voice` numbers the authors; a snippet without one speaks for itself.
-- `third` cuts the time from a window's first snippet to its last into parts 0, 1 and 2.
WITH first_retweets AS (
    SELECT min(snippet) AS snippet
    FROM batch
    WHERE starts_with(content, 'RT @')
    GROUP BY window_no, content
),

extents AS (
    SELECT window_no, min(time) AS earliest, max(time) - min(time) + 1 AS duration
    FROM batch
    GROUP BY window_no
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
    -- Unknown counts become 0, and absurd ones cannot overflow.
    least(greatest(batch.reposts, 0), 1000000000000) AS reposts,
    least(greatest(batch.followers, 0), 1000000000000) AS followers,
    (3 * (batch.time - extents.earliest) // extents.duration)::TINYINT AS third
FROM batch
INNER JOIN extents ON batch.window_no = extents.window_no
LEFT JOIN voices ON batch.author = voices.author
WHERE NOT starts_with(batch.content, 'RT @') OR batch.snippet IN (SELECT first_retweets.snippet FROM first_retweets)
