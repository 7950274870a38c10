-- An event in a window, under the id that it had then.
SELECT * FROM stored.timeline
