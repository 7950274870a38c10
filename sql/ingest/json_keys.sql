-- One row is a key that some record has. A record that is not JSON is an error.
SELECT DISTINCT unnest(json_keys(body)) AS name
FROM json_records
ORDER BY name
LIMIT $most_fields
