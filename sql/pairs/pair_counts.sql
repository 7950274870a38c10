-- A pair of words in a window, and how many texts hold it, if that reaches $fewest.
-- A slot is a word in a window. One key for both slots of a pair groups faster than two.
SELECT slot_pair, CAST(count(*) AS INTEGER) AS texts
FROM pairs
GROUP BY slot_pair
HAVING count(*) >= $fewest
ORDER BY slot_pair
