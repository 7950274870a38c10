-- Takes back the records of sources that failed.
DELETE FROM staged
WHERE source_no IN (SELECT unnest($source_nos::INTEGER[]))
