-- A complete run.
SELECT * FROM stored.runs
