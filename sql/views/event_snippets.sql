-- A snippet in an event, under the event's current id. Within a window, snippets leave before they join.
SELECT event_aliases.event_id, memberships.snippet_id
FROM stored.memberships AS memberships
INNER JOIN event_aliases ON memberships.event_id = event_aliases.alias_id
GROUP BY event_aliases.event_id, memberships.snippet_id
HAVING max(epoch_us(memberships.window_start) + CAST(memberships.joined AS INTEGER)) & 1 = 1
