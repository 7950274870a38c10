-- A snippet joining or leaving an event, under the id that the event had in that window.
WITH moves AS (
    SELECT window_no, event, snippet_id, TRUE AS joined FROM joins
    UNION ALL
    SELECT window_no, event, snippet_id, FALSE AS joined FROM leaves
),

-- Each event of the span either lasts or is merged away.
events AS (
    SELECT event FROM ledger
    UNION ALL
    SELECT event FROM merged
),

-- Spelling an id takes longer than finding it.
ids AS (
    SELECT event, id_of(event) AS event_id FROM events
)

SELECT start_of(moves.window_no) AS window_start, ids.event_id, moves.snippet_id, moves.joined
FROM moves
INNER JOIN ids USING (event)
