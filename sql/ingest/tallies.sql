-- One row is a source that has records, with what became of them.
SELECT
    source_no,
    count(*) AS records,
    count(*) FILTER (WHERE verdict = 'skip') AS skipped,
    count(*) FILTER (WHERE verdict <> 'skip') AS rejected,
    arg_min('record ' || position || ': ' || verdict, position) FILTER (WHERE verdict <> 'skip') AS first_reject
FROM judged
GROUP BY source_no
