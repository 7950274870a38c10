-- One row is a window that has snippets.
SELECT
    window_no,
    count(*) AS snippets,
    max(reposts) > 0 AS has_reposts,
    max(followers) > 0 AS has_followers
FROM posts
GROUP BY window_no
