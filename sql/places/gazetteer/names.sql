-- One row is a place that a name can mean, sorted by the name's key and then likeliest first.
WITH believed AS (
    SELECT
        key, place, min(form) AS form, max(words) AS words, min(kind) AS kind, min(state_no) AS state_no,
        max(prior - CASE
            -- Our own table knows what the name mostly means in the news: Washington is the city.
            WHEN form = 7 THEN prior - 7.9
            WHEN form = 4 THEN if(kind = 4, 0.7, 0.2)
            WHEN form = 5 THEN 0.7
            WHEN form = 6 THEN if(kind IN (2, 3), 0.3, 1.3 + distance)
            ELSE 0
        END) AS prior
    FROM read_parquet($keyed)
    WHERE distance <= $max_distance AND key != 0
    GROUP BY key, place
),

towns AS (
    SELECT key, state_no, max(prior) AS prior FROM believed WHERE kind = 4 GROUP BY key, state_no
)

SELECT
    believed.key, believed.place, believed.form, believed.words,
    (count(*) OVER (PARTITION BY believed.key))::INTEGER AS namesakes,
    -- Madrid is the city before it is the province around it.
    if(
        believed.kind IN (2, 3) AND towns.prior > believed.prior - 1.2,
        least(believed.prior, towns.prior - 0.3), believed.prior
    )::FLOAT AS prior
FROM believed
LEFT JOIN towns ON believed.key = towns.key AND believed.state_no = towns.state_no
ORDER BY believed.key, prior DESC, believed.place
