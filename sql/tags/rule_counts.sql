-- One row is an itemset and a tag that at least $min_count texts have together.
-- `named_*` count only the texts that also mention the tag's name.
WITH frequent AS (
    SELECT itemset, count(*) AS word_count FROM candidates
    GROUP BY itemset
    HAVING count(*) >= $min_count
)

SELECT
    itemset,
    text_tags.tag,
    count(*) FILTER (text_tags.tagged) AS count,
    frequent.word_count,
    count(*) FILTER (text_tags.tagged AND text_tags.named) AS named_count,
    count(*) FILTER (text_tags.named) AS named_word_count
FROM candidates
INNER JOIN frequent USING (itemset)
INNER JOIN text_tags USING (text_no)
GROUP BY itemset, text_tags.tag, frequent.word_count
HAVING count(*) FILTER (text_tags.tagged) >= $min_count
