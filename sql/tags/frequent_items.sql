-- One row is a text and an item of it that is frequent with some tag. Runs while `holders` has single items.
SELECT text_no, last_item AS item FROM holders
