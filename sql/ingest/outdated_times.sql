-- The time of a stored snippet that an incoming version replaces.
SELECT DISTINCT epoch_us(timestamp) AS time FROM contested
WHERE is_incoming AND was_stored
