-- The first and last time worth an axis between $start and $stop, and how many stray snippets lie beyond them.
-- A stray is in no event, and so far from the bulk of the snippets that it would squeeze them into a corner.
WITH days AS (
    SELECT epoch_us(min(timestamp)) AS first_time, epoch_us(max(timestamp)) AS last_time, count(*) AS snippets
    FROM stored.snippets
    WHERE timestamp >= make_timestamptz($start) AND timestamp < make_timestamptz($stop)
    GROUP BY epoch_us(timestamp) // $day
),

shares AS (
    SELECT
        *,
        sum(snippets) OVER (ORDER BY first_time) / sum(snippets) OVER () AS share,
        snippets / sum(snippets) OVER () AS own_share
    FROM days
),

bulk AS (
    SELECT
        min(first_time) AS bulk_start,
        max(last_time) AS bulk_end,
        greatest(bulk_end - bulk_start, 7 * $day) AS margin
    FROM shares
    WHERE share > 0.01 AND share - own_share < 0.99
),

eventful AS (
    SELECT min(time) AS events_start, max(time) AS events_end FROM report_members
),

judged AS (
    SELECT
        days.*,
        days.last_time < least(bulk.bulk_start - bulk.margin, eventful.events_start)
        OR days.first_time > greatest(bulk.bulk_end + bulk.margin, eventful.events_end) AS is_stray
    FROM days
    CROSS JOIN bulk
    CROSS JOIN eventful
)

SELECT
    min(first_time) FILTER (NOT is_stray) AS first_time,
    max(last_time) FILTER (NOT is_stray) AS last_time,
    coalesce(sum(snippets) FILTER (is_stray), 0) AS strays
FROM judged
