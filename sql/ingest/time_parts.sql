-- One row is a time of a source that is still to be read, as a small number or as a day and a time of day.
WITH written AS (
    SELECT
        source_no,
        written_time,
        min(position) AS position,
        try_cast(replace(written_time, ',', '.') AS DOUBLE) AS number,
        regexp_replace(
            lower(written_time), '^(\d{4})(\d\d)(\d\d)[ t_-]?(\d\d)(\d\d)(\d\d)?', '\1-\2-\3 \4:\5:0\6'
        ) AS spelled
    FROM staged
    WHERE written_time IS NOT NULL AND verdict IS NULL
    GROUP BY source_no, written_time
),

cut AS (
    SELECT
        *,
        regexp_extract(
            spelled,
            '^(.*?)(?:(\d\d?:\d\d(?::\d+(?:[.,]\d+)?)?(?:[\s\pZ]*[ap]\.?m\b\.?)?'
            || '\s*(?:z|utc?|gmt|[ecmp][sd]t|[cew]es?t|bst|[jk]st|msk|ae[sd]t|hkt|sgt)?'
            || '\s*(?:[+-]\d\d?:?(?:\d\d)?\b)?)(.*))?$',
            ['before', 'clock', 'after']
        ) AS part
    FROM written
)

SELECT
    source_no,
    written_time,
    position,
    CASE WHEN abs(number) < 1e8 THEN number END AS number,
    part['before'] || ' ' || part['after'] AS day,
    part['clock'] AS clock
FROM cut
