-- An event that was open at some point of the span, with the sighting that describes it.
WITH every_sighting AS (
    SELECT event, window_no, keywords, score, if(score IS NULL, new_snippets, 0) AS peak FROM sightings
    UNION ALL
    SELECT event, window_no, keywords, score, peak FROM carried
),

telling AS (
    SELECT * FROM every_sighting
    QUALIFY row_number() OVER (PARTITION BY event ORDER BY peak DESC, window_no DESC) = 1
)

SELECT found.*, telling.* EXCLUDE (event)
FROM found
LEFT JOIN telling USING (event)
