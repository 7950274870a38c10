-- One row is a key that some record of `batch` has. A record that is not JSON is an error.
SELECT DISTINCT unnest(json_keys(c0)) AS name
FROM batch
LIMIT $most_fields
