-- Stages the records of `picked`, whose fields are all text, with the usual forms of time already read.
INSERT INTO staged
WITH dated AS (
    SELECT
        *,
        CASE
            WHEN clock IS NULL OR clock = '' THEN time
            WHEN NOT regexp_matches(time, '^[^:]*([ T]00:00:00)?$') THEN time
            -- Spreadsheets keep a day at midnight, and a time of day in 1899 or 1904.
            ELSE
                coalesce(
                    nullif(regexp_extract(clock, '^(?:19[1-9]|2\d\d)\d-.*|^\d{10,}.*'), ''),
                    regexp_replace(time, '[ T]00:00:00$', '') || ' ' || regexp_replace(clock, '^\d{4}-\S+ ', '')
                )
        END AS time_text
    FROM picked
    WHERE flaw IS DISTINCT FROM 'blank'
),

numbered AS (
    SELECT
        *,
        CASE
            WHEN contains(time_text, '-') OR contains(time_text, ':') THEN NULL
            WHEN NOT contains(time_text, ',') THEN try_cast(time_text AS DOUBLE)
            WHEN regexp_full_match(time_text, '\d+(,\d{3}){2,}') THEN replace(time_text, ',', '')::DOUBLE
            ELSE try_cast(replace(time_text, ',', '.') AS DOUBLE)
        END AS number
    FROM dated
),

timed AS (
    SELECT
        *,
        CASE
            WHEN instant IS NOT NULL THEN instant
            WHEN number >= 1e8 AND number < 1e11 THEN make_timestamptz((number * 1e6)::BIGINT)
            -- The cast would take zone names too, but reads BST as Bangladesh.
            WHEN number IS NULL AND (time_text LIKE '%Z' OR time_text[-1] <= '9')
                THEN
                    CASE
                        WHEN time_text LIKE '____-%' THEN try_cast(time_text AS TIMESTAMPTZ)
                        WHEN time_text LIKE '% +0000 ____'
                            THEN try_strptime(time_text, '%a %b %d %H:%M:%S +0000 %Y') AT TIME ZONE 'UTC'
                    END
            -- A small number may be a spreadsheet's date, and these may be digits such as 20240131093000.
            WHEN number < 1e8 OR number BETWEEN 1.97e11 AND 2.1e11 OR number BETWEEN 1.97e13 AND 2.1e13 THEN NULL
            WHEN number < 1e14 THEN make_timestamptz((number * 1e3)::BIGINT)
            WHEN number < 1e17 THEN make_timestamptz(number::BIGINT)
            ELSE make_timestamptz(try_cast(time_text AS BIGINT) // 1000)
        END AS moment
    FROM numbered
)

SELECT
    source_no,
    position,
    CASE
        WHEN NOT contains(id, '.') THEN nullif(trimmed(id), '')
        -- A spreadsheet has rounded this id, so that it no longer tells posts apart.
        WHEN regexp_full_match(id, '\d\.\d+[eE]\+?\d+') THEN NULL
        ELSE regexp_replace(trim(id), '^(\d+)\.0$', '\1')
    END AS source_id,
    moment,
    CASE WHEN $require_time AND moment IS NULL THEN nullif(trim(time_text), '') END AS written_time,
    text,
    nullif(trimmed(author), '') AS author_name,
    to_count(reposts) AS repost_count,
    to_count(followers) AS follower_count,
    to_names(tags, $tag_separators) AS tag_names,
    to_names(mentions, $mention_separators) AS mention_names,
    extra,
    CASE
        WHEN flaw IS NOT NULL THEN flaw
        WHEN is_skipped THEN 'skip'
        WHEN text IS NULL THEN $no_text
        WHEN text < '!' AND regexp_full_match(text, '\s*') THEN 'skip'
        WHEN strlen(text) > $longest_text THEN $too_long
        WHEN $require_time AND moment IS NULL AND coalesce(trim(time_text), '') = '' THEN $no_time
    END AS verdict,
    digest_of(concat(source_id, chr(31), if(source_id IS NULL, author_name, ''), chr(31), text)) AS digest
FROM timed
