-- One row is a rule: texts that hold all of `terms` tend to have `tag`. Shares are of the $texts texts learned from.
WITH tagged AS (
    SELECT counted.*, tags.name, tags.tag_count
    FROM counted
    INNER JOIN tags ON counted.tag = tags.tag_no
),

shares AS (
    SELECT
        * REPLACE (list_sort(terms) AS terms, name AS tag),
        count / $texts AS support,
        count / word_count AS confidence,
        tag_count / $texts AS tag_share
    FROM tagged
)

SELECT
    terms,
    tag,
    count,
    support,
    confidence,
    confidence / tag_share AS lift,
    support - word_count / $texts * tag_share AS leverage,
    if(count = word_count, cast('infinity' AS DOUBLE), (1 - tag_share) / (1 - confidence)) AS conviction,
    word_count,
    tag_count,
    named_count,
    named_word_count
FROM shares
ORDER BY terms, tag
