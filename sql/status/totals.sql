-- What the store holds, in one row. Snippets from $tracked_until on have not been tracked.
SELECT
    (SELECT count(*) FROM stored.snippets WHERE stored.snippets.timestamp >= make_timestamptz($tracked_until)) AS waiting,
    (SELECT count(*) FROM events) AS events,
    (SELECT count(*) FROM stored.open_events) AS open_events,
    (SELECT count(*) FROM rejects) AS rejects
