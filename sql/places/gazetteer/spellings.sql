-- One row is a way to write a place's name. `form` is `lookup.Form`, or 7 for a name that mostly means
-- this place. `main_name` is given where the spelling must resemble it to be believed:
-- the alternates of lesser towns, in Latin letters.
WITH places AS NOT MATERIALIZED (
    SELECT * FROM read_parquet($places)
),

records AS NOT MATERIALIZED (
    SELECT geonameid, name, alternates FROM read_parquet($records, union_by_name = TRUE)
),

own AS (
    SELECT * FROM read_csv($tables || '/names.csv', all_varchar = TRUE)
),

endings AS (
    SELECT * FROM read_csv($tables || '/endings.csv')
),

own_names AS (
    SELECT places.geonameid, own.aliases, own.abbreviations, own.demonyms, own.preferred
    FROM own
    INNER JOIN places ON own.place = coalesce(places.division, places.geonameid::TEXT)
    UNION ALL BY NAME
    SELECT geonameid, names AS aliases FROM areas
),

translated AS (
    SELECT places.geonameid, translations.name, translations.language
    FROM translations
    INNER JOIN places ON translations.code = coalesce(places.division, places.geonameid::TEXT)
),

alternates AS NOT MATERIALIZED (
    SELECT listed.geonameid, listed.name
    FROM (SELECT geonameid, unnest(string_split(alternates, ',')) AS name FROM records) AS listed
    -- Airport codes and machine transliterations are in one case.
    WHERE NOT regexp_full_match(listed.name, '[A-Z0-9. -]*|[a-z].*')
),

inflectable AS (
    SELECT geonameid, name, language FROM translated
    UNION ALL
    SELECT geonameid, unnest(string_split(aliases, '|')) AS name, 'pl' AS language FROM own_names
    UNION ALL
    SELECT geonameid, name, 'pl' AS language FROM places
    WHERE kind = 4 AND population >= if(country = 'PL', 20000, 400000)
    UNION ALL
    SELECT places.geonameid, alternates.name, unnest(['ru', 'uk']) AS language
    FROM alternates
    INNER JOIN places ON alternates.geonameid = places.geonameid
    WHERE places.kind = 4 AND places.population >= if(places.country IN ('RU', 'UA', 'BY'), 100000, 2000000)
),

inflected AS (
    SELECT
        inflectable.geonameid,
        left(inflectable.name, -length(endings.ending)) || unnest(string_split(endings.inflections, '|')) AS name
    FROM inflectable
    INNER JOIN endings
        ON inflectable.language = endings.language AND ends_with(inflectable.name, endings.ending)
    WHERE length(inflectable.name) >= 4 AND NOT contains(inflectable.name, ' ')
),

shortened AS (
    SELECT
        geonameid,
        regexp_replace(
            name,
            '^(City|State|Province|County|Borough|Region|District)( of)? |^(The|River|Mount) '
            || '| (County|Parish|Borough|Province|District|Region|State|Prefecture|Governorate|Oblast|Division'
            || '|Department|Municipality|Village|City|Shi|Sheng|River|Island)$',
            ''
        ) AS short_name
    FROM records
    WHERE short_name != name
),

written AS NOT MATERIALIZED (
    SELECT geonameid, name, 0 AS form FROM records
    UNION ALL
    SELECT geonameid, unnest(string_split(aliases, '|')) AS name, 1 AS form FROM own_names
    UNION ALL
    SELECT geonameid, unnest(string_split(abbreviations, '|')) AS name, 2 AS form FROM own_names
    UNION ALL
    SELECT geonameid, unnest(string_split(demonyms, '|')) AS name, 3 AS form FROM own_names
    UNION ALL
    SELECT geonameid, short_name AS name, 4 AS form FROM shortened
    UNION ALL
    SELECT geonameid, name, if(language = 'en', 1, 5) AS form FROM translated
    UNION ALL
    SELECT geonameid, name, 5 AS form FROM inflected
    UNION ALL
    SELECT geonameid, name, 6 AS form FROM alternates
    UNION ALL
    SELECT geonameid, preferred AS name, 7 AS form FROM own_names
    WHERE preferred IS NOT NULL
),

-- Saint, Fort and Mount are written out or not, as the writer pleases.
respelled AS (
    SELECT
        geonameid, form,
        unnest(if(
            left(name, 3) IN ('St.', 'St ', 'Sai', 'For', 'Mou'),
            list_distinct([
                name, regexp_replace(name, '^St\.? ', 'Saint '),
                regexp_replace(name, '^(?:(S)aint|(F)ort|(M)ount) ', '\1\2\3t ')
            ]),
            [name]
        )) AS name
    FROM written
)

SELECT
    places.place, respelled.name,
    -- A country's alternates are its names in every language, and some of those are English words.
    if(respelled.form = 6 AND places.kind <= 1, 5, respelled.form)::UTINYINT AS form,
    places.kind, places.state_no, places.log_prior,
    least(len(string_split(replace(respelled.name, '-', ' '), ' ')), 9)::UTINYINT AS words,
    if(
        respelled.form = 6 AND places.kind = 4 AND places.population < 200000 AND respelled.name < 'ɐ',
        places.name, NULL
    ) AS main_name
FROM respelled
INNER JOIN places ON respelled.geonameid = places.geonameid
