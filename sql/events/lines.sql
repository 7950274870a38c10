-- One of the first $most matching events, as a terminal shows it, and how many match.
SELECT
    event_id,
    epoch_us(first_seen) AS first_time,
    epoch_us(last_seen) AS last_time,
    status,
    snippets,
    place,
    tags,
    keywords,
    summary,
    count(*) OVER () AS total
FROM matches
ORDER BY rowid
LIMIT $most
