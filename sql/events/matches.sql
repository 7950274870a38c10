-- An event that passes the filters. A filter that is NULL lets all pass, and $tags must all be there.
-- Events whose description holds the $words come before those where only a snippet does.
WITH places AS (
    SELECT
        event_id,
        min(name) FILTER (is_main) AS main,
        string_agg(name, ' ') AS names,
        bool_or(plain(name) = plain($place) OR country = upper($place)) AS is_wanted
    FROM event_places
    GROUP BY event_id
),

tags AS (
    SELECT event_id, [entry[2] FOR entry IN list_sort(list((-confidence, tag)))] AS names
    FROM event_tags
    GROUP BY event_id
),

mentioning AS (
    SELECT DISTINCT event_snippets.event_id
    FROM stored.snippets
    INNER JOIN event_snippets USING (snippet_id)
    WHERE $words IS NOT NULL AND holds_all(snippets.content, $words)
),

described AS (
    SELECT
        events.*,
        places.main AS place,
        coalesce(tags.names, []) AS tags,
        $words IS NULL OR holds_all(
            concat_ws(' ', events.summary, array_to_string(events.keywords || tags.names, ' '), places.names), $words
        ) AS is_about
    FROM events
    LEFT JOIN places USING (event_id)
    LEFT JOIN tags USING (event_id)
    WHERE
        ($event_id IS NULL OR events.event_id = $event_id)
        AND ($start IS NULL OR events.last_seen >= make_timestamptz(CAST($start AS BIGINT)))
        AND ($stop IS NULL OR events.first_seen < make_timestamptz(CAST($stop AS BIGINT)))
        AND (NOT $active OR events.status != 'closed')
        AND ($place IS NULL OR places.is_wanted)
)

SELECT * EXCLUDE (is_about)
FROM described
WHERE
    (is_about OR event_id IN (SELECT mentioning.event_id FROM mentioning))
    AND ($tags IS NULL OR list_has_all([plain(tag) FOR tag IN tags], [plain(tag) FOR tag IN $tags]))
ORDER BY
    is_about DESC,
    CASE $sort WHEN 'size' THEN snippets WHEN 'newest' THEN epoch(first_seen) ELSE score END DESC,
    snippets DESC,
    event_id ASC
