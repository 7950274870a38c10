-- Stages the records that a reader could not make out.
INSERT INTO staged (source_no, position, verdict)
SELECT source_no, position, reason
FROM unreadable
