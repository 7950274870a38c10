-- One row: whether any time is still to be read.
SELECT count(written_time) > 0 AS found
FROM staged
