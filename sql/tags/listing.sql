-- One row is a rule that passes the filters, best first by the measure named in $sort.
WITH spelled AS (
    SELECT *, string_split(array_to_string(terms, ' '), ' ') AS single_terms FROM rules
)

SELECT words, tag, count, support, confidence, lift, leverage, conviction
FROM spelled
WHERE
    (lower(tag) IN (FROM wanted_tags) OR NOT EXISTS (FROM wanted_tags))
    AND list_has_all(single_terms, (SELECT coalesce(list(wanted_terms.term), []) FROM wanted_terms))
    AND len(single_terms) >= $min_words
    AND count >= $min_count
    AND support >= $min_support
    AND confidence >= $min_confidence
    AND lift >= $min_lift
ORDER BY
    CASE $sort
        -- Confidence, doubted where few texts back it.
        WHEN 'strength' THEN count / (word_count + 10)
        WHEN 'support' THEN support
        WHEN 'confidence' THEN confidence
        WHEN 'lift' THEN lift
        WHEN 'leverage' THEN leverage
        WHEN 'conviction' THEN conviction
    END DESC,
    count DESC,
    terms ASC,
    tag ASC
