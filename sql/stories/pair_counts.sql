-- A pair of terms in a window, and how many different texts hold it, if that reaches the window's `fewest`.
-- A slot is a term in a window. `words` has a row for each slot of each text, with the text's higher slots.
WITH pairs AS (
    -- One key for both slots groups faster than two.
    SELECT CAST(slot AS BIGINT) * 4294967296 + unnest(later_slots) AS slot_pair FROM words
),

counted AS (
    SELECT slot_pair, CAST(count(*) AS INTEGER) AS texts
    FROM pairs
    GROUP BY slot_pair
    HAVING count(*) >= (SELECT min(slots.fewest) FROM slots)
)

SELECT counted.slot_pair, counted.texts
FROM counted
INNER JOIN slots ON counted.slot_pair // 4294967296 = slots.slot
WHERE counted.texts >= slots.fewest
ORDER BY counted.slot_pair
