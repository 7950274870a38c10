-- One row is a text and an itemset of one item that it holds.
SELECT text_no, CAST(item AS BIGINT) AS itemset FROM text_items
