-- One row is a phrase that is a title, the text of a link, or both.
WITH linked AS (
    SELECT key, max(anchor) AS anchor
    FROM anchors
    WHERE anchor > 0
    GROUP BY key
)

SELECT
    coalesce(titles.key, linked.key) AS key,
    titles.key IS NOT NULL AS title,
    coalesce(linked.anchor, 0) AS anchor
FROM titles
FULL JOIN linked ON titles.key = linked.key
