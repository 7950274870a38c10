-- One row is a segment in a window. `snippets` counts each once; the other sums count a hashtag at its weight.
-- A snippet is one more copy of itself and an author one more reader, so that an unknown count zeroes no score.
WITH by_user AS (
    SELECT
        posts.window_no,
        uses.segment,
        count(*) AS snippets,
        count(*) FILTER (WHERE posts.third = 0) AS early,
        count(*) FILTER (WHERE posts.third = 2) AS late,
        max(uses.weight) AS weight,
        sum(uses.weight * (1 + posts.reposts)) AS reposts,
        max(uses.weight) * (1 + max(posts.followers)) AS followers
    FROM uses
    INNER JOIN posts ON uses.snippet = posts.snippet
    GROUP BY posts.window_no, uses.segment, posts.voice
)

SELECT
    window_no,
    segment,
    sum(snippets)::BIGINT AS snippets,
    sum(early)::BIGINT AS early,
    sum(snippets - early - late)::BIGINT AS midway,
    sum(late)::BIGINT AS late,
    count(*) AS users,
    sum(weight)::BIGINT AS weighted_users,
    sum(reposts)::DOUBLE AS reposts,
    sum(followers)::DOUBLE AS followers
FROM by_user
GROUP BY window_no, segment
