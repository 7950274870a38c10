-- One row is a text and an itemset of one item that it holds.
SELECT text_no, cast(item AS BIGINT) AS itemset FROM text_items
