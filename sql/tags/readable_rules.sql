-- One row is a listed rule, rounded for the eye.
SELECT
    array_to_string(words, ' + ') AS words,
    tag,
    count,
    cast(support AS DECIMAL(6, 5)) AS support,
    cast(confidence AS DECIMAL(4, 3)) AS confidence,
    cast(lift AS DECIMAL(12, 1)) AS lift,
    cast(leverage AS DECIMAL(6, 5)) AS leverage,
    round(conviction, 2) AS conviction
FROM rules
