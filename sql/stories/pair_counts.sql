-- A pair of terms in a window, and how many different texts hold it, if that reaches the window's `fewest`.
-- `words` has a row for each term of each text. Its `slot` numbers the rows of `slots`: the terms of each window.
WITH counted AS (
    SELECT a.slot AS slot_a, b.slot AS slot_b, CAST(count(*) AS INTEGER) AS texts
    FROM words AS a
    INNER JOIN words AS b ON a.row_no = b.row_no AND a.slot < b.slot
    GROUP BY a.slot, b.slot, a.fewest
    HAVING count(*) >= a.fewest
)

SELECT slot_a, slot_b, texts
FROM counted
ORDER BY slot_a, slot_b
