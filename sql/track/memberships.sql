-- A snippet joining or leaving an event, under the id that the event had in that window.
SELECT start_of(window_no) AS window_start, id_of(event) AS event_id, snippet_id, TRUE AS joined FROM joins
UNION ALL
SELECT start_of(window_no) AS window_start, id_of(event) AS event_id, snippet_id, FALSE AS joined FROM leaves
