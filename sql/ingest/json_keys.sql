-- One row is a set of keys that some record of `batch` has, or null for records that are not JSON.
SELECT DISTINCT CASE WHEN json_valid(record) THEN json_keys(record) END AS names
FROM batch
