-- The current id of the event that has or had this one.
SELECT event_id FROM event_aliases
WHERE alias_id = $event_id
