-- An event in a window, under its current id: events that have since merged count as one. $event_id may be NULL.
SELECT
    timeline.window_start,
    timeline.window_end,
    event_aliases.event_id,
    CAST(sum(timeline.new_snippets) AS BIGINT) AS new_snippets
FROM timeline
INNER JOIN event_aliases ON timeline.event_id = event_aliases.alias_id
WHERE $event_id IS NULL OR event_aliases.event_id = $event_id
GROUP BY timeline.window_start, timeline.window_end, event_aliases.event_id
ORDER BY timeline.window_start, event_aliases.event_id
