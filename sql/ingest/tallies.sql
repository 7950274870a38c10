-- One row is a source that has records, with what became of them.
WITH verdicts AS (
    SELECT source_no, verdict, count(*) AS records, min(position) AS position
    FROM judged
    GROUP BY source_no, verdict
)

SELECT
    source_no,
    sum(records) AS records,
    sum(if(verdict = 'skip', records, 0)) AS skipped,
    sum(if(verdict <> 'skip', records, 0)) AS rejected,
    arg_min('record ' || position || ': ' || verdict, position) FILTER (WHERE verdict <> 'skip') AS first_reject
FROM verdicts
GROUP BY source_no
ORDER BY source_no
