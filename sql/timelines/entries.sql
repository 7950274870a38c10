-- An event in a window. Its text and its JSON object both lack the snippets.
WITH listed_pairs AS (
    SELECT window_start, event_id, list_sort(list(struct_pack(word_a, word_b))) AS pairs
    FROM stored_boxes
    WHERE window_start >= make_timestamptz($start) AND window_start < make_timestamptz($stop)
    GROUP BY window_start, event_id
),

entries AS (
    SELECT timeline.*, listed_pairs.pairs
    FROM stored_timeline AS timeline
    LEFT JOIN listed_pairs USING (window_start, event_id)
    WHERE timeline.window_start >= make_timestamptz($start) AND timeline.window_start < make_timestamptz($stop)
)

SELECT
    epoch_us(window_start) AS start,
    event_id,
    new_snippets,
    concat('event ', event_id, ': ', new_snippets, ' new, ', total_snippets, ' in all') AS title,
    if(
        pairs IS NULL,
        coalesce(array_to_string(keywords, ', '), ''),
        -- `array_to_string` would build the list twice.
        '[' || list_aggr([concat('(''', p.word_a, ''', ''', p.word_b, ''')') FOR p IN pairs], 'string_agg', ', ') || ']'
    ) AS words,
    CAST(json_object(
        'window_start', strftime(make_timestamp(epoch_us(window_start)), '%Y-%m-%dT%H:%M:%SZ'),
        'window_end', strftime(make_timestamp(epoch_us(window_end)), '%Y-%m-%dT%H:%M:%SZ'),
        'event_id', event_id,
        'new_snippets', new_snippets,
        'total_snippets', total_snippets,
        'keywords', keywords,
        'word_pairs', coalesce([[p.word_a, p.word_b] FOR p IN pairs], [])
    ) AS VARCHAR) AS object
FROM entries
