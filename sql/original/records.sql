-- A record of the input, in the input's order.
SELECT content, epoch(timestamp) AS timestamp FROM incoming
ORDER BY source_no, position
