-- A record that could not be read.
SELECT * FROM stored.rejects
