-- One row is a rule: texts that hold all of `terms` tend to have `tag`. Shares are of the $texts texts learned from.
WITH shares AS (
    SELECT
        counted.* EXCLUDE (tag),
        tags.tag,
        tags.tag_count,
        counted.count / $texts AS support,
        counted.count / counted.word_count AS confidence,
        tags.tag_count / $texts AS tag_share
    FROM counted
    INNER JOIN tags ON counted.tag = tags.tag_no
)

SELECT
    words,
    tag,
    count,
    support,
    confidence,
    confidence / tag_share AS lift,
    support - word_count / $texts * tag_share AS leverage,
    if(count = word_count, CAST('infinity' AS DOUBLE), (1 - tag_share) / (1 - confidence)) AS conviction,
    terms,
    word_count,
    tag_count,
    named_count,
    named_word_count
FROM shares
ORDER BY terms, tag
