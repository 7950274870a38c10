-- Whether a snippet's last move in an event was to join it. Within a window, snippets leave before they join.
CREATE OR REPLACE MACRO stored.joined_last(window_start, joined) AS
max(epoch_us(window_start) + CAST(joined AS integer)) & 1 = 1
