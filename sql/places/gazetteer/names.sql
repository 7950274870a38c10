-- One row is a place that a name can mean, sorted by the name's key and then likeliest first.
WITH believed AS (
    SELECT
        key, place, min(form) AS form, max(words) AS words, min(kind) AS kind, min(state_no) AS state_no,
        max(log_prior - CASE
            -- Our own table knows what the name mostly means in the news: Washington is the city.
            WHEN form = 7 THEN log_prior - 7.9
            WHEN form = 4 THEN if(kind = 4, 0.7, 0.2)
            WHEN form = 5 THEN 0.7
            WHEN form = 6 THEN if(kind IN (2, 3), 0.3, 1.3 + distance)
            ELSE 0
        END) AS log_prior
    FROM read_parquet($keyed)
    WHERE distance <= $max_distance AND key != 0
    GROUP BY key, place
),

divisions AS (
    SELECT key FROM believed
    WHERE kind IN (1, 2) AND form = 0 AND log_prior > 6
),

towns AS (
    SELECT key, state_no, max(log_prior) AS log_prior FROM believed
    WHERE kind = 4
    GROUP BY key, state_no
)

SELECT
    believed.key, believed.place, believed.form, believed.words,
    (count(*) OVER (PARTITION BY believed.key))::INTEGER AS namesakes,
    -- Madrid is the city before it is the province around it.
    if(
        believed.kind IN (2, 3) AND towns.log_prior > believed.log_prior - 1.2,
        least(believed.log_prior, towns.log_prior - 0.3), believed.log_prior
    )::FLOAT AS log_prior
FROM believed
LEFT JOIN towns ON believed.key = towns.key AND believed.state_no = towns.state_no
-- Kansas is never short for Kansas City.
WHERE NOT (believed.form = 4 AND believed.kind = 4 AND believed.key IN (SELECT divisions.key FROM divisions))
ORDER BY believed.key ASC, log_prior DESC, believed.place ASC
