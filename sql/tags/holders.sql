-- One row is a text and an itemset of it that is frequent with some tag. No other itemset can grow into a rule.
SELECT candidates.text_no, survivors.survivor, survivors.last_item
FROM candidates
INNER JOIN survivors USING (itemset)
