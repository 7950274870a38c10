-- One row is a valid time of day as it is written, with its zone's distance from UTC if it names one.
WITH written AS (
    SELECT DISTINCT clock FROM time_parts
),

parts AS (
    SELECT
        clock,
        unnest(regexp_extract(
            clock,
            '^(\d+):(\d+):?([\d.,]*)[\s\pZ]*(?:([ap])\.?m\b\.?)?\s*([a-z]*)\s*([+-]?)(\d\d?)??:?(\d\d)?$',
            ['hours', 'minutes', 'seconds', 'half', 'zone', 'sign', 'zone_hours', 'zone_minutes']
        )) AS part
    FROM written
),

-- RFC 2822's zones, and others whose short names are not mistaken. time_parts.sql finds the same names.
zones (zone, hours) AS (
    VALUES
    ('z', 0), ('ut', 0), ('utc', 0), ('gmt', 0), ('wet', 0), ('west', 1), ('bst', 1), ('cet', 1), ('cest', 2),
    ('eet', 2), ('eest', 3), ('msk', 3), ('hkt', 8), ('sgt', 8), ('jst', 9), ('kst', 9), ('aest', 10), ('aedt', 11),
    ('est', -5), ('edt', -4), ('cst', -6), ('cdt', -5), ('mst', -7), ('mdt', -6), ('pst', -8), ('pdt', -7)
),

numbers AS (
    SELECT
        parts.clock,
        parts.half,
        coalesce(try_cast(parts.hours AS INTEGER), 0) AS hours,
        coalesce(try_cast(parts.minutes AS INTEGER), 0) AS minutes,
        coalesce(try_cast(replace(parts.seconds, ',', '.') AS DOUBLE), 0) AS seconds,
        CASE
            WHEN parts.sign = '' THEN zones.hours * 60
            -- Two digits alone are hours.
            WHEN parts.zone_hours = '' THEN try_cast(parts.sign || parts.zone_minutes AS INTEGER) * 60
            ELSE
                try_cast(parts.sign || parts.zone_hours AS INTEGER) * 60
                + try_cast(parts.sign || '0' || parts.zone_minutes AS INTEGER)
        END AS zone_minutes
    FROM parts
    LEFT JOIN zones USING (zone)
    WHERE parts.clock = '' OR parts.hours <> ''
)

SELECT
    clock,
    to_minutes(zone_minutes) AS zone_offset,
    to_hours(if(half = '', hours, hours % 12 + if(half = 'p', 12, 0))) + to_minutes(minutes)
    + to_microseconds((seconds * 1e6)::BIGINT) AS since_midnight
FROM numbers
WHERE hours < 24 AND minutes < 60 AND seconds < 61 AND coalesce(abs(zone_minutes), 0) <= 14 * 60
