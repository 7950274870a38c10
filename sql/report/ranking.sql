-- An event with snippets in the report's span. Its score counts in proportion to the part of it that lies there.
WITH sizes AS (
    SELECT event_id, count(*) AS in_span FROM report_members
    GROUP BY event_id
)

SELECT
    row_number() OVER (
        ORDER BY events.score * sizes.in_span / events.snippets DESC, sizes.in_span DESC, events.event_id ASC
    ) AS rank,
    sizes.in_span,
    events.*
FROM events
INNER JOIN sizes USING (event_id)
