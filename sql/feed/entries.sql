-- One of the latest $most events detected after $start. A window in progress ends in the future, so an entry is dated
-- no later than its last snippet.
WITH latest AS (
    SELECT * FROM events
    WHERE detected_at > make_timestamptz($start)
    ORDER BY detected_at DESC, score DESC, event_id ASC
    LIMIT $most
)

SELECT
    latest.event_id,
    epoch_us(least(latest.detected_at, latest.last_seen)) AS announced,
    epoch_us(latest.first_seen) AS first_time,
    latest.snippets,
    latest.headline,
    latest.summary,
    (
        SELECT min(event_places.name) FROM event_places
        WHERE event_places.event_id = latest.event_id AND event_places.is_main
    ) AS place,
    (
        SELECT list_sort(list(event_tags.tag)) FROM event_tags
        WHERE event_tags.event_id = latest.event_id
    ) AS tags
FROM latest
ORDER BY latest.detected_at DESC, latest.score DESC, latest.event_id ASC
