-- A file that has just been read, or set aside with an error.
SELECT now() AS recorded_at, file, size, modified_ns, nullif(error, '') AS error FROM outcomes
