-- A significant or tracked pair in a window.
SELECT * FROM stored.pair_counts
