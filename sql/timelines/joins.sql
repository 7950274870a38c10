-- A snippet that joins the event of an entry in its window.
SELECT entries.entry_no, memberships.snippet_id
FROM stored_memberships AS memberships
INNER JOIN entries ON epoch_us(memberships.window_start) = entries.start AND memberships.event_id = entries.event_id
WHERE
    memberships.joined
    AND memberships.window_start >= make_timestamptz($start) AND memberships.window_start < make_timestamptz($stop)
