-- One row is a distinct text of an event, as first posted. Of more than $most, so many are taken at even steps.
WITH firsts AS (
    SELECT snippet_id, source_id, timestamp, content FROM event_members
    QUALIFY row_number() OVER (PARTITION BY content ORDER BY timestamp, snippet_id) = 1
),

numbered AS (
    SELECT *, row_number() OVER (ORDER BY timestamp, snippet_id) - 1 AS place, count(*) OVER () AS texts
    FROM firsts
)

SELECT
    cast(snippet_id AS VARCHAR) AS snippet_id,
    source_id,
    strftime(timestamp, '%Y-%m-%dT%H:%M:%SZ') AS timestamp,
    content,
    texts
FROM numbered
WHERE place * $most % texts < $most OR $most = 0
ORDER BY place
