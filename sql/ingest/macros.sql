-- What the readers' queries share.

-- 63 bits that, unlike `hash`, are the same in every version of DuckDB.
CREATE OR REPLACE TEMP MACRO digest_of(written) AS
(md5_number(written) >> 65)::bigint;

-- `trim` is slow, and seldom needed.
CREATE OR REPLACE TEMP MACRO trimmed(written) AS
if(written LIKE ' %' OR written LIKE '% ', trim(written), written);

-- A count as people write it: 1200, 1,200, 1.200, 1 200 or 1.2K.
CREATE OR REPLACE TEMP MACRO to_count(written) AS
CASE
    WHEN strlen(written) < 4 AND written NOT ILIKE '%k' AND written NOT ILIKE '%m' THEN try_cast(written AS bigint)
    WHEN regexp_full_match(written, '\s*\d{1,3}([.,''\pZ]\d{3})+\s*')
        THEN try_cast(regexp_replace(written, '\D', '', 'g') AS bigint)
    ELSE try_cast(try_cast(
        replace(replace(replace(upper(written), ',', '.'), 'K', 'E3'), 'M', 'E6') AS double
    ) AS bigint)
END;

-- Tags or mentions, from a JSON list or from a text such as `<a><b>`, `|a|b|`, `a, b` or `['a', 'b']`.
CREATE OR REPLACE TEMP MACRO to_names(written, separators) AS
nullif(
    list_filter(
        list_transform(
            CASE
                WHEN written LIKE '[%' AND json_valid(written)
                    THEN list_transform(
                        json_extract(written, '$[*]'),
                        LAMBDA item: CASE
                            WHEN item NOT LIKE '{%' THEN item ->> '$'
                            ELSE coalesce(item ->> 'name', item ->> 'text', item ->> 'tag', item ->> 'username')
                        END
                    )
                ELSE regexp_split_to_array(written, separators)
            END,
            LAMBDA name: trim(ltrim(name, ' ''"#@'), ' ''"')
        ),
        LAMBDA name: name <> ''
    ),
    []
);

-- Evaluates its first argument once, which `nullif` does not.
CREATE OR REPLACE TEMP MACRO unless_blank(written, blanks) AS
list_filter([written], LAMBDA item: NOT list_contains(blanks, item))[1];

-- Why a record is not JSON: null if it is, and 'blank' if there is nothing there.
CREATE OR REPLACE TEMP MACRO json_flaw(record) AS
CASE
    WHEN json_valid(record) THEN NULL
    WHEN regexp_full_match(record, '[\s`]*') THEN 'blank'
    WHEN json_valid(regexp_replace(record, '\\ud[89a-f][0-9a-f]{2}', '', 'gi')) THEN 'it holds half an emoji'
    WHEN regexp_matches(record, '^\s*\{') AND NOT regexp_matches(record, '\}[\s,]*$') THEN 'it is cut off'
    ELSE 'it is not valid JSON'
END
