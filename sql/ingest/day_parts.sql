-- One row is a day as a source writes it, cut into its three parts.
WITH days AS (
    SELECT
        source_no,
        day,
        min(position) AS position,
        list_filter(
            regexp_extract_all(regexp_replace(day, '\(.*\)', ''), '\d+|\pL+'),
            LAMBDA word: NOT regexp_full_match(word, '(mon|tue|wed|thu|fri|sat|sun)[a-z]*|st|nd|rd|th|at|of|t|[年月日]')
        ) AS words
    FROM time_parts
    WHERE number IS NULL
    GROUP BY source_no, day
)

SELECT
    source_no,
    day,
    position,
    words,
    try_cast(words[1] AS INTEGER) AS first_number,
    try_cast(words[2] AS INTEGER) AS second_number,
    -- Nothing in the day's own form tells the order of its parts.
    length(words[1]) <= 2 AND first_number IS NOT NULL AND second_number IS NOT NULL AS is_unordered
FROM days
WHERE len(words) = 3
