-- An event in a window, as a block of text and as a JSON object.
WITH listed_pairs AS (
    SELECT window_start, event_id, list_sort(list([word_a, word_b])) AS word_pairs
    FROM stored_boxes
    WHERE window_start >= make_timestamptz($start) AND window_start < make_timestamptz($stop)
    GROUP BY window_start, event_id
),

joined AS (
    SELECT window_start, event_id, snippet_id
    FROM stored_memberships
    WHERE joined AND window_start >= make_timestamptz($start) AND window_start < make_timestamptz($stop)
),

texts AS (
    SELECT snippet_id, timestamp, replace(content, chr(10), ' ') AS line
    FROM stored_snippets
    WHERE timestamp >= make_timestamptz($start - $reach) AND timestamp < make_timestamptz($stop + $reach)
),

listed_snippets AS (
    SELECT
        joined.window_start,
        joined.event_id,
        list_sort(list(struct_pack(texts.timestamp, texts.snippet_id, texts.line))) AS snippets
    FROM joined
    INNER JOIN texts USING (snippet_id)
    GROUP BY joined.window_start, joined.event_id
),

entries AS (
    SELECT
        timeline.*,
        coalesce(listed_pairs.word_pairs, []) AS word_pairs,
        coalesce(listed_snippets.snippets, []) AS snippets
    FROM stored_timeline AS timeline
    LEFT JOIN listed_pairs USING (window_start, event_id)
    LEFT JOIN listed_snippets USING (window_start, event_id)
    WHERE timeline.window_start >= make_timestamptz($start) AND timeline.window_start < make_timestamptz($stop)
)

SELECT
    epoch_us(window_start) // 86400000000 - CAST(epoch_us(window_start) % 86400000000 < 0 AS BIGINT) AS day,
    strftime(make_timestamp(epoch_us(window_start)), '%Y-%m-%d %H:%M:%S') AS start_text,
    strftime(make_timestamp(epoch_us(window_end)), '%Y-%m-%d %H:%M:%S') AS end_text,
    regexp_replace(
        concat_ws(
            chr(10),
            format('event {}: {} new, {} in all', event_id, new_snippets, total_snippets),
            if(
                len(word_pairs) > 0,
                '[(''' || array_to_string([p[1] || ''', ''' || p[2] FOR p IN word_pairs], '''), (''') || ''')]',
                array_to_string(keywords, ', ')
            ) || chr(10),
            nullif(array_to_string([snippet.line || chr(10) FOR snippet IN snippets], chr(10)), ''),
            $rule || chr(10)
        ),
        $controls, ' ', 'g'
    ) AS block,
    CAST(json_object(
        'window_start', replace(start_text, ' ', 'T') || 'Z',
        'window_end', replace(end_text, ' ', 'T') || 'Z',
        'event_id', event_id,
        'new_snippets', new_snippets,
        'total_snippets', total_snippets,
        'keywords', keywords,
        'word_pairs', word_pairs,
        -- As text, since JavaScript would round them.
        'snippet_ids', [CAST(snippet.snippet_id AS VARCHAR) FOR snippet IN snippets]
    ) AS VARCHAR) AS object
FROM entries
ORDER BY window_start ASC, new_snippets DESC, event_id ASC
