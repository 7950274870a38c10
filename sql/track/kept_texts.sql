-- The text of a settled snippet that an open event's sample may need, so that old files are never read again.
WITH wanted AS (
    SELECT members.snippet_id
    FROM members
    INNER JOIN ledger USING (event)
    WHERE members.snippet_id <= ledger.settled_sample_end AND NOT ledger.is_closed
)

SELECT texts.* FROM texts SEMI JOIN wanted USING (snippet_id)
