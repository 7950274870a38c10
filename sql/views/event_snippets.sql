-- A snippet in an event, under the event's current id.
SELECT event_aliases.event_id, memberships.snippet_id
FROM stored.memberships AS memberships
INNER JOIN event_aliases ON memberships.event_id = event_aliases.alias_id
GROUP BY event_aliases.event_id, memberships.snippet_id
HAVING stored.joined_last(memberships.window_start, memberships.joined)
