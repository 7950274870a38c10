-- A snippet that the page quotes. The $most_events events share $most_snippets snippets and $most_bytes bytes.
-- Each gives its most telling snippets, and then those with the smallest ids, which are a fair sample.
WITH allowances AS (
    SELECT
        event_key,
        rank,
        in_span,
        least(ceil($most_snippets * sqrt(in_span) / sum(sqrt(in_span)) OVER ()), $most_per_event) AS allowance
    FROM report_ranking
    WHERE rank <= $most_events
),

chosen AS (
    SELECT
        allowances.rank,
        members.snippet_id,
        row_number() OVER (
            PARTITION BY allowances.rank ORDER BY event_examples.rank NULLS LAST, members.snippet_id
        ) AS position,
        (position - 1) / allowances.allowance AS depth
    FROM report_members AS members
    INNER JOIN allowances USING (event_key)
    LEFT JOIN event_examples
        ON members.event_key = hash(event_examples.event_id) AND members.snippet_id = event_examples.snippet_id
    -- Ids are even 63-bit hashes, so the larger ones can go before the sorting.
    WHERE
        event_examples.rank IS NOT NULL
        OR members.snippet_id / 2 ** 63 < (1.3 * allowances.allowance + 8) / allowances.in_span
    QUALIFY depth < 1
),

quoted AS (
    SELECT
        chosen.*,
        CAST(json_array(
            epoch_us(snippets.timestamp) // 1000000,
            if(length(snippets.content) > $longest, left(snippets.content, $longest) || '…', snippets.content),
            coalesce(left(snippets.author, 60), '')
        ) AS VARCHAR) AS quotation
    FROM stored.snippets
    INNER JOIN chosen USING (snippet_id)
    WHERE snippets.timestamp >= make_timestamptz($start) AND snippets.timestamp < make_timestamptz($stop)
)

SELECT rank, position, quotation
FROM quoted
QUALIFY sum(strlen(quotation)) OVER (ORDER BY depth, rank ROWS UNBOUNDED PRECEDING) <= $most_bytes
