-- An event with snippets in the report's span. Its score counts in proportion to the part of it that lies there.
WITH sizes AS (
    SELECT event_key, count(*) AS in_span FROM report_members
    GROUP BY event_key
)

SELECT
    row_number() OVER (
        ORDER BY events.score * sizes.in_span / events.snippets DESC, sizes.in_span DESC, events.event_id ASC
    ) AS rank,
    sizes.*,
    events.*
FROM events
INNER JOIN sizes ON hash(events.event_id) = sizes.event_key
