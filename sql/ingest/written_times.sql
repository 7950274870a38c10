-- One row is a time as a source writes it, with its meaning or null.
WITH orders AS (
    SELECT unnest($source_nos::INTEGER[]) AS source_no, unnest($orders::VARCHAR[]) AS date_order
),

ordered_days AS (
    SELECT
        source_no,
        day,
        CASE
            WHEN length(words[1]) = 4 AND first_number IS NOT NULL THEN words
            WHEN is_unordered AND date_order = 'year-first' THEN words
            WHEN first_number IS NULL OR (is_unordered AND date_order = 'month-first') THEN list_select(words, [3, 1, 2])
            ELSE list_reverse(words)
        END AS ymd
    FROM day_parts
    LEFT JOIN orders USING (source_no)
),

days AS (
    SELECT
        source_no,
        day,
        try_strptime(
            array_to_string(list_transform(ymd, lambda word: if(word = 'sept', 'sep', word)), ' '),
            ['%y %m %d', '%y %b %d', '%y %B %d', '%Y %m %d', '%Y %b %d', '%Y %B %d']
        ) AS midnight
    FROM ordered_days
),

clock_parts AS (
    SELECT
        clock,
        regexp_extract(
            clock,
            '^(\d+):(\d+):?([\d.,]*)[\s\pZ]*(?:([ap])\.?m\b\.?)?\s*([a-z]*)\s*([+-]?)(\d\d?)??:?(\d\d)?$',
            ['hour', 'minute', 'second', 'half', 'zone', 'sign', 'zone_hour', 'zone_minute']
        ) AS part
    FROM (SELECT DISTINCT time_parts.clock FROM time_parts) AS written_clocks
),

zones (zone, hours) AS (
    VALUES
    ('z', 0), ('ut', 0), ('utc', 0), ('gmt', 0), ('wet', 0), ('west', 1), ('bst', 1), ('cet', 1), ('cest', 2),
    ('eet', 2), ('eest', 3), ('msk', 3), ('hkt', 8), ('sgt', 8), ('jst', 9), ('kst', 9), ('aest', 10), ('aedt', 11),
    ('est', -5), ('edt', -4), ('cst', -6), ('cdt', -5), ('mst', -7), ('mdt', -6), ('pst', -8), ('pdt', -7)
),

clock_numbers AS (
    SELECT
        clock,
        coalesce(try_cast(part['hour'] AS INTEGER), 0) AS hour,
        coalesce(try_cast(part['minute'] AS INTEGER), 0) AS minute,
        coalesce(try_cast(replace(part['second'], ',', '.') AS DOUBLE), 0) AS second,
        part['half'] AS half,
        CASE
            WHEN part['sign'] = '' THEN zones.hours * 60
            -- Two digits alone are hours.
            WHEN part['zone_hour'] = '' THEN try_cast(part['sign'] || part['zone_minute'] AS INTEGER) * 60
            ELSE
                (part['sign'] || '1')::INTEGER
                * (part['zone_hour']::INTEGER * 60 + coalesce(try_cast(part['zone_minute'] AS INTEGER), 0))
        END AS zone_minutes
    FROM clock_parts
    LEFT JOIN zones ON part['zone'] = zones.zone
    WHERE clock = '' OR part['hour'] <> ''
),

clocks AS (
    SELECT
        clock,
        zone_minutes,
        to_seconds((if(half = '', hour, hour % 12 + if(half = 'p', 12, 0)) * 60 + minute) * 60 + second) AS since_midnight
    FROM clock_numbers
    WHERE hour < 24 AND minute < 60 AND second < 61 AND coalesce(abs(zone_minutes), 0) <= 14 * 60
),

-- A source's small numbers are all of one kind. Spreadsheets count days; these are the years 1970 to 2099.
numbers AS (
    SELECT
        source_no,
        avg((number BETWEEN 25569 AND 73050)::INTEGER) > 0.5 AND bool_or(is_sheet OR number <> floor(number)) AS are_days,
        avg((try_strptime(written_time, '%Y%m%d') IS NOT NULL AND number > 19e6)::INTEGER) > 0.9 AS are_digits,
        bool_and(is_sheet AND number BETWEEN 1900 AND 2100) AS are_years
    FROM (SELECT *, list_contains($sheets::INTEGER[], time_parts.source_no) AS is_sheet FROM time_parts) AS parts
    WHERE number IS NOT NULL
    GROUP BY source_no
)

SELECT
    time_parts.source_no,
    time_parts.written_time,
    CASE
        WHEN time_parts.number IS NULL
            THEN coalesce(
                (days.midnight + clocks.since_midnight - to_minutes(clocks.zone_minutes)) AT TIME ZONE 'UTC',
                (days.midnight + clocks.since_midnight)::TIMESTAMPTZ
            )
        WHEN numbers.are_days AND time_parts.number NOT BETWEEN 25569 AND 73050 THEN NULL
        WHEN numbers.are_days
            THEN (TIMESTAMP '1899-12-30' + to_seconds(round(time_parts.number * 86400)))::TIMESTAMPTZ
        WHEN numbers.are_digits THEN try_strptime(time_parts.written_time, '%Y%m%d')::TIMESTAMPTZ
        WHEN NOT numbers.are_years THEN to_timestamp(time_parts.number)
    END AS moment
FROM time_parts
LEFT JOIN days USING (source_no, day)
LEFT JOIN clocks USING (clock)
LEFT JOIN numbers USING (source_no)
