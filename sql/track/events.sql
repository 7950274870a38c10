-- A described event. Sorting a list afterwards is much quicker than an ordered aggregate.
WITH summaries AS (
    SELECT event, [ranked.line FOR ranked IN list_sort(list({ 'rank': rank, 'line': line }))] AS lines
    FROM lines
    GROUP BY event
),

example_lists AS (
    SELECT event, [ranked.id FOR ranked IN list_sort(list({ 'rank': rank, 'id': snippet_id }))] AS examples
    FROM examples
    GROUP BY event
),

place_lists AS (
    SELECT event, list_sort(list(struct_pack(name, geonameid, lat, lon, country, is_main, confidence))) AS places
    FROM places
    GROUP BY event
),

tag_lists AS (
    SELECT event, list_sort(list(struct_pack(tag, confidence))) AS tags FROM tags
    GROUP BY event
)

SELECT
    start_of(if(ledger.is_closed, ledger.closed_in, $last_window)) AS window_start,
    id_of(ledger.event) AS event_id,
    make_timestamptz(ledger.first_time) AS first_seen,
    make_timestamptz(ledger.last_time) AS last_seen,
    start_of(birth_window(ledger.event) + 1) AS detected_at,
    CASE
        WHEN ledger.is_closed THEN 'closed'
        WHEN birth_window(ledger.event) = $last_window THEN 'new'
        ELSE 'active'
    END AS status,
    ledger.snippets,
    ledger.keywords,
    summaries.lines[1] AS headline,
    array_to_string(summaries.lines, chr(10)) AS summary,
    coalesce(ledger.score, ledger.snippets) AS score,
    [id_of(old) FOR old IN list_sort(ledger.merged)] AS merged_ids,
    example_lists.examples,
    place_lists.places,
    tag_lists.tags
FROM ledger
INNER JOIN summaries USING (event)
INNER JOIN example_lists USING (event)
LEFT JOIN place_lists USING (event)
LEFT JOIN tag_lists USING (event)
