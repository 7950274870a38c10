-- A pair that may have a box in this batch: a significant one, or one carried from the last batch.
-- `slot` numbers the pairs, and `rank_a` and `rank_b` their words, in an order that no batch changes.
WITH named AS (
    SELECT a.text AS word_a, b.text AS word_b, 0 AS carried
    FROM significant
    INNER JOIN vocabulary AS a ON significant.id_a = a.word
    INNER JOIN vocabulary AS b ON significant.id_b = b.word
    UNION ALL
    SELECT word_a, word_b, 1 AS carried FROM carried
),

candidates AS MATERIALIZED (
    SELECT word_a, word_b, max(carried) AS carried FROM named
    GROUP BY word_a, word_b
),

spellings AS (
    SELECT word_a AS text FROM candidates
    UNION DISTINCT
    SELECT word_b AS text FROM candidates
),

ranked AS MATERIALIZED (
    SELECT spellings.text, vocabulary.word, row_number() OVER (ORDER BY spellings.text) AS word_rank
    FROM spellings
    LEFT JOIN vocabulary ON spellings.text = vocabulary.text
)

SELECT
    candidates.word_a,
    candidates.word_b,
    candidates.carried,
    a.word AS id_a,
    b.word AS id_b,
    a.word_rank AS rank_a,
    b.word_rank AS rank_b,
    CAST(row_number() OVER (ORDER BY a.word_rank, b.word_rank) - 1 AS INTEGER) AS slot
FROM candidates
INNER JOIN ranked AS a ON candidates.word_a = a.text
INNER JOIN ranked AS b ON candidates.word_b = b.text
ORDER BY slot
