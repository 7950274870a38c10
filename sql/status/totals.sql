-- How many events and rejects the store holds, in one row.
SELECT
    (SELECT count(*) FROM events) AS events,
    (SELECT count(*) FROM stored.open_events) AS open_events,
    (SELECT count(*) FROM rejects) AS rejects
