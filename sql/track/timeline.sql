-- An event in a window, as that window saw it.
SELECT
    start_of(window_no) AS window_start,
    start_of(window_no + 1) AS window_end,
    id_of(event) AS event_id,
    new_snippets,
    total_snippets,
    keywords,
    coalesce(score, total_snippets) AS score
FROM sightings
