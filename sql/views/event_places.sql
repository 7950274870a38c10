-- A place of an event.
SELECT event_id, unnest(places, recursive := TRUE) FROM stored.events  -- noqa: AL03
