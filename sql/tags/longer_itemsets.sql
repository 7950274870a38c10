-- One row is a text and an itemset of it: a survivor plus one later item, so that each set is built once.
SELECT holders.text_no, holders.survivor * $items + frequent_items.item AS itemset
FROM holders
INNER JOIN frequent_items USING (text_no)
WHERE frequent_items.item > holders.last_item
