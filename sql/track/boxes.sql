-- A live box in a window.
SELECT start_of(window_no) AS window_start, word_a, word_b, id_of(event) AS event_id FROM boxes
