-- One row is a snippet that counts as evidence, and a bursty segment of its window that it holds.
SELECT uses.snippet, bursts.burst, uses.weight
FROM uses
INNER JOIN bursts ON uses.segment = bursts.segment AND uses.window_no = bursts.window_no
WHERE uses.snippet IN (SELECT posts.snippet FROM posts)
