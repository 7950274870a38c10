-- Frees the memory of a reading once it is stored.
DROP VIEW incoming;
DROP VIEW judged;
DROP TABLE staged;
DROP TABLE written_times;
DROP TABLE repeats;
DROP TABLE incoming_rejects;
DROP TABLE IF EXISTS contested
