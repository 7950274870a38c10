-- An open event, for the next span.
SELECT event, merged, window_no, keywords, score, peak FROM ledger
WHERE NOT is_closed
