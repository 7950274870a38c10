-- An event, under its current id.
SELECT * EXCLUDE (window_start, merged_ids, examples, places, tags) FROM stored.events
