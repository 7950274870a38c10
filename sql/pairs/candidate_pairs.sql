-- A pair that may have a box in this batch: a significant one, or one carried from the last batch.
-- The order is that of the words, which no batch changes.
WITH named AS (
    SELECT least(one, other) AS word_a, greatest(one, other) AS word_b, 0 AS carried FROM significant
    UNION ALL
    SELECT word_a, word_b, 1 AS carried FROM carried
)

SELECT word_a, word_b, max(carried) AS carried
FROM named
GROUP BY word_a, word_b
ORDER BY word_a, word_b
