-- An id that an event has or had, and its current id.
SELECT unnest(list_prepend(event_id, merged_ids)) AS alias_id, event_id FROM stored.events
