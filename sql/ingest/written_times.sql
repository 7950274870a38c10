-- One row is a time as a source writes it, with its meaning or null.
WITH numbers AS (
    SELECT
        source_no,
        written_time,
        number,
        list_contains($sheets::INTEGER[], source_no) AS is_sheet,
        -- Spreadsheets count days. These are the years 1970 to 2099.
        if(number BETWEEN 25569 AND 73050, DATE '1899-12-30' + to_seconds(round(number * 86400)), NULL) AS as_serial,
        if(number > 19e6, try_strptime(written_time, '%Y%m%d'), NULL) AS as_digits
    FROM time_parts
    WHERE number IS NOT NULL
)

-- A source's small numbers are all of one kind.
SELECT
    source_no,
    written_time,
    CASE
        WHEN
            count(as_serial) OVER source > 0.5 * count(*) OVER source
            AND bool_or(is_sheet OR number % 1 > 0) OVER source
            THEN as_serial::TIMESTAMPTZ
        WHEN count(as_digits) OVER source > 0.9 * count(*) OVER source THEN as_digits::TIMESTAMPTZ
        -- A year alone is no time.
        WHEN NOT bool_and(is_sheet AND number BETWEEN 1900 AND 2100) OVER source THEN to_timestamp(number)
    END AS moment
FROM numbers
WINDOW source AS (PARTITION BY source_no)

UNION ALL

SELECT
    time_parts.source_no,
    time_parts.written_time,
    CASE
        WHEN clocks.zone_offset IS NULL THEN (days.midnight + clocks.since_midnight)::TIMESTAMPTZ
        ELSE (days.midnight + clocks.since_midnight - clocks.zone_offset) AT TIME ZONE 'UTC'
    END AS moment
FROM time_parts
INNER JOIN days USING (source_no, day)
INNER JOIN clocks USING (clock)
WHERE time_parts.number IS NULL
