-- A snippet joining or leaving an event, under the id that the event had in that window.
WITH moves AS NOT MATERIALIZED (
    SELECT window_no, event, snippet_id, TRUE AS joined FROM joins
    UNION ALL
    SELECT window_no, event, snippet_id, FALSE AS joined FROM leaves
),

-- Spelling an id takes longer than finding it.
ids AS (
    SELECT event, id_of(event) AS event_id FROM moves
    GROUP BY event
)

SELECT start_of(moves.window_no) AS window_start, ids.event_id, moves.snippet_id, moves.joined
FROM moves
INNER JOIN ids USING (event)
