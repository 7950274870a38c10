-- One row is a place, numbered by `place` in order of id. `$records` lists the packaged places and then the imports;
-- the last record of an id wins. `log_prior` is about log10 of how many people mean this place by its name.
WITH records AS (
    SELECT
        * EXCLUDE (alternates, filename, file_row_number),
        len(string_split(coalesce(alternates, ''), ',')) AS spellings,
        (list_position($records, filename)::BIGINT << 32) + file_row_number AS turn
    FROM read_parquet($records, union_by_name = TRUE, filename = TRUE, file_row_number = TRUE)
),

latest AS (
    SELECT
        max(turn) AS turn, max(population) AS population,
        -- Dumps give countries their long names.
        arg_min(name, turn) FILTER (WHERE feature = 'PCLI') AS short_name
    FROM records
    GROUP BY geonameid
),

classified AS NOT MATERIALIZED (
    SELECT
        records.geonameid, coalesce(latest.short_name, records.name) AS name,
        records.feature_class, records.feature, records.spellings, records.lat, records.lon,
        coalesce(latest.population, 0) AS population,
        coalesce(records.country, '') AS country,
        records.country || '.' || nullif(nullif(records.admin1, ''), '00') AS state,
        state || '.' || nullif(records.admin2, '') AS county,
        CASE
            WHEN records.feature IN ('PCLI', 'PCLD', 'PCLF', 'PCLS', 'PCLIX', 'PCL') THEN 1
            WHEN records.feature = 'ADM1' THEN 2
            WHEN records.feature = 'ADM2' THEN 3
            WHEN records.feature_class = 'P' THEN 4
            WHEN records.feature IN ('CONT', 'RGN', 'OCN', 'SEA') THEN 0
            ELSE 5
        END::UTINYINT AS kind,
        [NULL, records.country, state, county][kind + 1] AS division
    FROM records
    INNER JOIN latest ON records.turn = latest.turn
),

town_divisions AS (
    SELECT lat, lon, population, unnest([country, state, county]) AS code FROM classified
    WHERE kind = 4
),

cells AS (
    SELECT code, sum(population) AS population, (min(lat) + max(lat)) / 2 AS y, (min(lon) + max(lon)) / 2 AS x
    FROM town_divisions
    GROUP BY code, round(lat * 4), round(lon * 4)
),

-- A division's centre lies amid the bulk of its settled cells, so neither a capital nor far islands draw it.
settled AS (
    SELECT
        code, sum(population) AS population,
        round(list_avg(quantile_cont(y, [0.2, 0.8])), 4) AS lat,
        round(if(max(x) - min(x) > 180, quantile_disc(x, 0.5), list_avg(quantile_cont(x, [0.2, 0.8]))), 4) AS lon
    FROM cells
    GROUP BY code
),

centres AS (
    SELECT * FROM read_csv($tables || '/centres.csv')
),

own AS (
    SELECT * FROM read_csv($tables || '/names.csv', all_varchar = TRUE)
),

located AS (
    SELECT
        classified.* EXCLUDE (name, lat, lon, population),
        coalesce(own.preferred, classified.name) AS name,
        coalesce(centres.lat, classified.lat, settled.lat) AS lat,
        coalesce(centres.lon, classified.lon, settled.lon) AS lon,
        coalesce(nullif(classified.population, 0), settled.population, 0)::BIGINT AS population
    FROM classified
    LEFT JOIN settled ON classified.division = settled.code
    LEFT JOIN centres ON classified.division = centres.place
    LEFT JOIN own ON classified.division = own.place
)

SELECT
    (row_number() OVER (ORDER BY geonameid) - 1)::INTEGER AS place,
    geonameid, name, lat, lon, country, state, county, division, feature, kind, population,
    if(country = '', 0, ascii(country[1]) * 256 + ascii(country[2]))::INTEGER AS country_no,
    if(state IS NULL, 0, hash(state) >> 33)::INTEGER AS state_no,
    if(county IS NULL, 0, hash(county) >> 33)::INTEGER AS county_no,
    (
        -- Few people live in a river, but a famous one has names in many languages.
        log10(population + if(kind IN (0, 5), least(20 * spellings ** 3, 300000), 100))
        + CASE WHEN kind = 1 THEN 1 WHEN kind = 3 THEN -0.6 WHEN feature_class IN ('S', 'R') THEN -0.7 ELSE 0 END
        -- A town of a given size is in the news more often in these countries.
        + if(kind > 1 AND country IN ('US', 'GB', 'CA', 'AU', 'NZ', 'IE'), 0.4, 0)
    )::FLOAT AS log_prior
FROM located
WHERE lat IS NOT NULL
ORDER BY geonameid
