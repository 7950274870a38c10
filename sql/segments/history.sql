-- One row is how many snippets held a segment on a day that later windows look back to, filed under its first window.
SELECT
    key,
    window_no - (window_no % $period + $period) % $period AS window_no,
    sum(snippets)::BIGINT AS snippets
FROM counts
WHERE window_no >= $oldest
GROUP BY ALL
