-- A file that is read with these settings for the first time.
SELECT now() AS recorded_at, files.version, $settings AS settings, files.snippets
FROM files
ANTI JOIN stored_readings ON files.version = stored_readings.version AND stored_readings.settings = $settings
