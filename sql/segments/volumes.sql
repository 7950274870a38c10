-- One row is a window that has snippets.
SELECT
    window_no,
    count(*) AS snippets,
    count(*) FILTER (WHERE third = 0) AS early,
    count(*) FILTER (WHERE third = 1) AS midway,
    count(*) FILTER (WHERE third = 2) AS late,
    max(reposts) > 0 AS has_reposts,
    max(followers) > 0 AS has_followers
FROM posts
GROUP BY window_no
