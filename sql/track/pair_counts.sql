-- A significant or tracked pair in a window.
SELECT start_of(window_no) AS window_start, word_a, word_b, snippets FROM pair_counts
