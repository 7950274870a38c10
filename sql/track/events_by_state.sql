-- A described event that is closed, or one that is not.
SELECT * FROM described
WHERE (status = 'closed') = $closed
