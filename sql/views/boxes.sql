-- A live box in a window.
SELECT * FROM stored.boxes
