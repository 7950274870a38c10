-- A snippet in the sample of an event that is described now.
SELECT members.event, texts.snippet_id, texts.time, texts.content, texts.author, texts.tags
FROM members
INNER JOIN ledger USING (event)
INNER JOIN texts USING (snippet_id)
WHERE members.snippet_id <= ledger.sample_end AND (ledger.is_closed OR $is_last)
ORDER BY members.event, texts.time, texts.snippet_id
