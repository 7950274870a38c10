-- One row is an event in a window where it gains snippets. With no score, events rank by size.
WITH growing AS (
    SELECT DISTINCT window_no, event FROM joins
)

SELECT growing.window_no, growing.event, profiles.keywords, NULL::DOUBLE AS score
FROM growing
INNER JOIN profiles
    ON
        growing.event = profiles.event
        AND growing.window_no >= profiles.first_window
        AND growing.window_no < profiles.stop_window
ORDER BY growing.window_no, growing.event
