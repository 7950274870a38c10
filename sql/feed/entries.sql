-- One of the latest $most events detected after $start. A window in progress ends in the future, so an entry is dated
-- no later than its last snippet.
SELECT
    events.event_id,
    epoch_us(least(events.detected_at, events.last_seen)) AS announced,
    epoch_us(events.first_seen) AS first_time,
    events.snippets,
    events.headline,
    events.summary,
    (
        SELECT min(event_places.name) FROM event_places
        WHERE event_places.event_id = events.event_id AND event_places.is_main
    ) AS place,
    (
        SELECT list_sort(list(event_tags.tag)) FROM event_tags
        WHERE event_tags.event_id = events.event_id
    ) AS tags
FROM events
WHERE events.detected_at > make_timestamptz($start)
ORDER BY events.detected_at DESC, events.score DESC, events.event_id ASC
LIMIT $most
