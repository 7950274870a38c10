-- The one row estimates how many rows `longer_itemsets` would give.
WITH held AS (
    SELECT text_no, count(*) AS itemsets FROM holders
    GROUP BY text_no
)

SELECT coalesce(sum(held.itemsets), 0) / $words AS candidates  -- noqa: RF02
FROM held
INNER JOIN frequent_items USING (text_no)
