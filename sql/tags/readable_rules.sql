-- One row is a listed rule, rounded for the eye.
SELECT
    array_to_string(words, ' + ') AS words,
    tag,
    count,
    CAST(support AS DECIMAL(6, 5)) AS support,
    CAST(confidence AS DECIMAL(4, 3)) AS confidence,
    CAST(lift AS DECIMAL(12, 1)) AS lift,
    CAST(leverage AS DECIMAL(6, 5)) AS leverage,
    round(conviction, 2) AS conviction
FROM rules
