-- One row is a day as a source writes it, with its midnight or null.
WITH orders AS (
    SELECT unnest($source_nos::INTEGER[]) AS source_no, unnest($orders::VARCHAR[]) AS date_order
),

with_orders AS (
    SELECT day_parts.*, if(day_parts.is_unordered, orders.date_order, '') AS date_order
    FROM day_parts
    LEFT JOIN orders USING (source_no)
),

reordered AS (
    SELECT
        source_no,
        day,
        CASE
            WHEN first_number IS NULL OR date_order = 'month-first' THEN list_select(words, [3, 1, 2])
            WHEN length(words[1]) = 4 OR date_order = 'year-first' THEN words
            ELSE list_reverse(words)
        END AS year_month_day
    FROM with_orders
)

SELECT
    source_no,
    day,
    try_strptime(
        replace(array_to_string(year_month_day, ' '), 'sept ', 'sep '),
        ['%y %m %d', '%y %b %d', '%y %B %d', '%Y %m %d', '%Y %b %d', '%Y %B %d']
    ) AS midnight
FROM reordered
