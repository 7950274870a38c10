-- One row is a sea, river, island or informal region from our own table. One without a GeoNames id takes that of its
-- imported namesake, or else a negative one.
WITH own AS (
    SELECT *, row_number() OVER () AS row_no FROM read_csv($tables || '/areas.csv')
),

unnumbered AS (
    SELECT row_no, lat, lon, feature, unnest(string_split(names, '|')) AS name FROM own
    WHERE geonameid IS NULL
),

twins AS (
    SELECT
        unnumbered.row_no, arg_max(imported.geonameid, (length(imported.alternates), imported.geonameid)) AS geonameid
    FROM read_parquet($imports) AS imported  -- noqa: RF02
    INNER JOIN unnumbered ON imported.name = unnumbered.name AND imported.feature = unnumbered.feature
    WHERE
        abs(imported.lat - unnumbered.lat) + abs(imported.lon - unnumbered.lon) < if(unnumbered.feature = 'STM', 20, 5)
    GROUP BY unnumbered.row_no
)

SELECT
    coalesce(own.geonameid, twins.geonameid, -own.row_no) AS geonameid,
    own.names, own.feature, own.division, own.lat, own.lon, own.population::BIGINT AS population
FROM own
LEFT JOIN twins ON own.row_no = twins.row_no
