-- `written_times`, where there are none.
SELECT source_no, written_time, timestamp AS moment
FROM staged
WHERE FALSE
