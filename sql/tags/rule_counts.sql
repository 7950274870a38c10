-- One row is an itemset and a tag that at least $min_count texts have together, for one $part of the itemsets.
-- `named_*` count only the texts that also mention the tag's name.
WITH part AS (
    SELECT text_no, itemset FROM candidates
    WHERE itemset % $parts = $part
),

frequent AS (
    SELECT itemset, count(*) AS word_count FROM part
    GROUP BY itemset
    HAVING count(*) >= $min_count
),

together AS (
    SELECT
        part.itemset,
        text_tags.tag,
        count(nullif(text_tags.tagged, FALSE)) AS count,
        count(nullif(text_tags.tagged AND text_tags.named, FALSE)) AS named_count,
        count(nullif(text_tags.named, FALSE)) AS named_word_count
    FROM part
    SEMI JOIN frequent USING (itemset)
    INNER JOIN text_tags USING (text_no)
    GROUP BY part.itemset, text_tags.tag
)

SELECT together.*, frequent.word_count
FROM together
INNER JOIN frequent USING (itemset)
WHERE together.count >= $min_count  -- noqa: RF02
