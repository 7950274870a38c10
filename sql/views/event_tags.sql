-- A tag of an event.
SELECT event_id, unnest(tags, recursive := TRUE) FROM stored.events  -- noqa: AL03
