-- One row is how many snippets held a segment in a window, or in the whole of an earlier day.
-- The key 0 stands for all snippets.
SELECT key, window_no, snippets FROM history
UNION ALL
SELECT segments.key, tallies.window_no, tallies.snippets
FROM tallies
INNER JOIN segments ON tallies.segment = segments.segment
UNION ALL
SELECT 0::UBIGINT AS key, window_no, snippets FROM volumes
