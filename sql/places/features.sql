-- One row is a GeoJSON feature: a place of an event that was going on between `$since` and `$until`, which may be null.
SELECT
    json_object(
        'type', 'Feature',
        'geometry', json_object('type', 'Point', 'coordinates', [event_places.lon, event_places.lat]),
        'properties', json_object(
            'event_id', events.event_id, 'headline', events.headline, 'snippets', events.snippets,
            'score', events.score, 'status', events.status,
            'first_seen', strftime(events.first_seen, '%Y-%m-%dT%H:%M:%SZ'),
            'last_seen', strftime(events.last_seen, '%Y-%m-%dT%H:%M:%SZ'),
            'name', event_places.name, 'geonameid', event_places.geonameid, 'country', event_places.country,
            'is_main', event_places.is_main, 'confidence', event_places.confidence
        )
    ) AS feature
FROM events
INNER JOIN event_places ON events.event_id = event_places.event_id
WHERE
    (event_places.is_main OR NOT $main_only)  -- noqa: RF02
    AND coalesce(epoch_us(events.last_seen) >= $since, TRUE)  -- noqa: RF02
    AND coalesce(epoch_us(events.first_seen) < $until, TRUE)  -- noqa: RF02
ORDER BY events.first_seen ASC, events.event_id ASC, event_places.is_main DESC, feature ASC
