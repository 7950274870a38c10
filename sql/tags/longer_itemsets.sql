-- One row is a text and an itemset of it: a survivor plus one later item, so that each set is built once.
WITH shorter AS (
    SELECT text_no, last_item, survivor * $items AS base FROM holders
)

SELECT shorter.text_no, shorter.base + frequent_items.item AS itemset
FROM shorter
INNER JOIN frequent_items USING (text_no)
WHERE frequent_items.item > shorter.last_item
