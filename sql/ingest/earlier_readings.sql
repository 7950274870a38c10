-- A reading of one of these files, unchanged since, with other settings.
SELECT files.source_no, stored_readings.settings, stored_readings.snippets
FROM files
INNER JOIN stored_readings USING (version)
WHERE stored_readings.settings <> $settings
ORDER BY files.source_no, stored_readings.recorded_at
