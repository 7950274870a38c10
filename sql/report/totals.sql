-- How many events the report's span holds, and whether any has a place.
SELECT count(*) AS events, bool_or(event_id IN (SELECT event_places.event_id FROM event_places)) AS has_places
FROM report_ranking
