-- An event that was open at some point of the span. Its sample is its members with ids up to `sample_end`.
-- Members before $settled can no longer leave, so the sample of those is what later spans must be able to draw on.
WITH every_sighting AS (
    SELECT event, window_no, keywords, coalesce(score, total_snippets) AS score FROM sightings
    UNION ALL
    SELECT event, -9223372036854775807 AS window_no, keywords, score FROM carried
),

last_sightings AS (
    SELECT event, max(window_no) AS window_no FROM every_sighting GROUP BY event
),

latest AS (
    SELECT every_sighting.event, every_sighting.keywords, every_sighting.score
    FROM every_sighting
    SEMI JOIN last_sightings USING (event, window_no)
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

SELECT found.*, latest.keywords, latest.score, extents.* EXCLUDE (event)
FROM found
LEFT JOIN latest USING (event)
LEFT JOIN extents USING (event)
