-- An event that was open at some point of the span. Its sample is its members with ids up to `sample_end`.
-- Members before $settled can no longer leave, so the sample of those is what later spans must be able to draw on.
WITH every_sighting AS (
    SELECT event, window_no, keywords, score, if(score IS NULL, new_snippets, 0) AS peak FROM sightings
    UNION ALL
    SELECT event, window_no, keywords, score, peak FROM carried
),

telling AS (
    SELECT * FROM every_sighting
    QUALIFY row_number() OVER (PARTITION BY event ORDER BY peak DESC, window_no DESC) = 1
),

extents AS (
    SELECT
        event,
        min(time) AS first_time,
        max(time) AS last_time,
        min(snippet_id, $k)[-1] AS sample_end,
        list_last(min(snippet_id, $k) FILTER (time < $settled)) AS settled_sample_end,
        arg_min(snippet_id, time) AS first_snippet,
        arg_max(snippet_id, time) FILTER (time < $settled) AS last_settled_snippet
    FROM members
    GROUP BY event
)

SELECT found.*, telling.* EXCLUDE (event), extents.* EXCLUDE (event)
FROM found
LEFT JOIN telling USING (event)
LEFT JOIN extents USING (event)
