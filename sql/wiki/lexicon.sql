-- One row is a phrase as stored. The version lies in the same file, so that one rename replaces both.
SELECT key, title, anchor, $digest AS version
FROM phrases
ORDER BY key
