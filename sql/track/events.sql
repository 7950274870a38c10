-- A described event.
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
    descriptions.lines[1] AS headline,
    array_to_string(descriptions.lines, chr(10)) AS summary,
    coalesce(ledger.score, ledger.snippets) AS score,
    [id_of(old) FOR old IN list_sort(ledger.merged)] AS merged_ids,
    descriptions.examples,
    if(len(descriptions.places) > 0, list_sort(descriptions.places), NULL) AS places,
    if(len(descriptions.tags) > 0, list_sort(descriptions.tags), NULL) AS tags
FROM ledger
INNER JOIN descriptions USING (event)
