-- An open event, for the next span.
SELECT event, merged, keywords, score FROM ledger WHERE NOT is_closed
