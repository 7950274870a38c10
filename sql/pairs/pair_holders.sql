-- A snippet of the batch and a candidate pair that it holds.
WITH firsts AS (
    SELECT words.row_no, words.word FROM words SEMI JOIN pairs ON words.word = pairs.id_a
),

seconds AS (
    SELECT words.row_no, words.word FROM words SEMI JOIN pairs ON words.word = pairs.id_b
),

held AS (
    -- One key for both words, lest the planner join every snippet of a word to all its pairs first.
    SELECT firsts.row_no, CAST(firsts.word AS BIGINT) * 4294967296 + seconds.word AS pair_key
    FROM firsts
    INNER JOIN seconds ON firsts.row_no = seconds.row_no AND firsts.word < seconds.word
)

SELECT held.row_no, pairs.slot
FROM held
INNER JOIN pairs ON held.pair_key = CAST(pairs.id_a AS BIGINT) * 4294967296 + pairs.id_b
