-- One row is a source with dates like 01/02/2024, and the first of them that speaks for each order of day and month.
WITH dates AS (
    SELECT
        *,
        'record ' || position || ' has ' || trim(day, ' ,') AS place,
        -- 24-03-13 may also start with its year.
        regexp_matches(day, '\b\d\d-\d\d-\d\d(\D|$)') AS may_be_year_first
    FROM day_parts
    WHERE
        is_unordered
        AND least(first_number, second_number) BETWEEN 1 AND 12
        AND greatest(first_number, second_number) <= 31
)

SELECT
    source_no,
    arg_min(place, position) FILTER (WHERE first_number > 12 AND NOT may_be_year_first) AS day_first,
    arg_min(place, position) FILTER (WHERE second_number > 12) AS month_first,
    -- Where dates are written with points, the day comes first.
    arg_min(place, position) FILTER (
        WHERE may_be_year_first OR (first_number <> second_number AND NOT contains(day, '.'))
    ) AS unclear
FROM dates
GROUP BY source_no
