-- A pair of word ids that at least $threshold snippets of some window hold.
WITH frequent_words AS (
    -- A pair is no more frequent than its words, so the rare ones go before pairing.
    SELECT window_no, word
    FROM words
    GROUP BY window_no, word
    HAVING count(*) >= $threshold
),

kept AS MATERIALIZED (
    SELECT words.window_no, words.row_no, words.word
    FROM words
    SEMI JOIN frequent_words USING (window_no, word)
),

significant AS (
    SELECT a.word AS id_a, b.word AS id_b
    FROM kept AS a
    INNER JOIN kept AS b ON a.row_no = b.row_no AND a.word < b.word
    GROUP BY a.window_no, a.word, b.word
    HAVING count(*) >= $threshold
)

SELECT DISTINCT id_a, id_b FROM significant
