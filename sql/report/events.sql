-- An event of the page, as UTF-8 JSON, best first. Times are UNIX seconds, and `series` holds [step, snippets] pairs.
WITH listed AS (
    SELECT * FROM report_ranking
    WHERE rank <= $most_events
),

steps AS (
    SELECT listed.rank, (members.time - $origin) // $step AS step_no, count(*) AS snippets
    FROM report_members AS members
    INNER JOIN listed USING (event_key)
    GROUP BY listed.rank, step_no
),

-- Sorting a list of numbers afterwards is much quicker than an ordered aggregate.
series AS (
    SELECT rank, [[pair >> 32, pair & 4294967295] FOR pair IN list_sort(list((step_no << 32) + snippets))] AS pairs
    FROM steps
    GROUP BY rank
),

evidence AS (
    SELECT rank, string_agg(quotation, ',' ORDER BY position) AS quotations
    FROM report_evidence
    GROUP BY rank
),

aliases AS (
    SELECT event_id, list_sort(list(alias_id)) AS ids FROM event_aliases
    WHERE alias_id != event_id
    GROUP BY event_id
),

places AS (
    SELECT
        event_id,
        min_by(
            json_array(name, country, round(lat, 3), round(lon, 3)), (NOT is_main, -confidence, name, lat, lon), 6
        ) AS entries
    FROM event_places
    GROUP BY event_id
),

tags AS (
    SELECT event_id, min_by(tag, (-confidence, tag), 12) AS entries FROM event_tags
    GROUP BY event_id
)

SELECT
    encode(rtrim(CAST(json_object(
        'id', listed.event_id,
        'aliases', coalesce(aliases.ids, []),
        'status', listed.status,
        'first', epoch_us(listed.first_seen) // 1000000,
        'last', epoch_us(listed.last_seen) // 1000000,
        'size', listed.snippets,
        'score', round(listed.score, 3),
        'summary', listed.summary,
        'keywords', [left(keyword, 60) FOR keyword IN listed.keywords[:10]],
        'places', coalesce(places.entries, []),
        'tags', coalesce(tags.entries, [])
    ) AS VARCHAR), '}')
    -- These are JSON already, and most of the page.
    || concat(',"series":', to_json(series.pairs), ',"snippets":[', evidence.quotations, ']}')) AS object
FROM listed
LEFT JOIN aliases USING (event_id)
LEFT JOIN places USING (event_id)
LEFT JOIN tags USING (event_id)
-- Each join copies what is joined before it, so the long texts come last.
LEFT JOIN series USING (rank)
LEFT JOIN evidence USING (rank)
ORDER BY listed.rank
