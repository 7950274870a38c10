-- One row is a bursty segment: one of the best sqrt(N) in a window of N snippets. Best first within each window.
-- Only whole numbers are summed, so no score depends on the order of rows.
WITH shared AS (
    SELECT * FROM tallies
    WHERE users >= $min_users
),

candidates AS (
    SELECT shared.*, segments.key
    FROM shared
    INNER JOIN segments ON shared.segment = segments.segment
),

-- The key 0 stands for all snippets, as it does in `history`. The past reaches back to the start of a day.
relevant AS (
    SELECT key, window_no, snippets, (window_no % $period + $period) % $period + $look_back AS reach
    FROM counts
    WHERE key = 0 OR key IN (SELECT candidates.key FROM candidates)
),

pasts AS (
    SELECT
        key,
        window_no,
        coalesce(sum(snippets) OVER (
            PARTITION BY key ORDER BY window_no
            RANGE BETWEEN reach PRECEDING AND 1 PRECEDING
        ), 0)::BIGINT AS snippets
    FROM relevant
),

-- The past alone, or with one third of the window. That matters little in an old stream, but a new one has no other.
baselines AS (
    SELECT
        candidates.*,
        volumes.snippets AS n,
        volumes.has_reposts,
        volumes.has_followers,
        own.snippets + unnest([0, candidates.early, candidates.midway, candidates.late]) AS seen,
        everything.snippets + unnest([0, volumes.early, volumes.midway, volumes.late]) AS seen_among
    FROM candidates
    INNER JOIN volumes ON candidates.window_no = volumes.window_no
    INNER JOIN pasts AS own ON candidates.key = own.key AND candidates.window_no = own.window_no
    INNER JOIN pasts AS everything ON everything.key = 0 AND candidates.window_no = everything.window_no
),

expectations AS (
    SELECT
        *,
        (seen + 0.5::DOUBLE) / (seen_among + 1) AS p,
        (snippets + seen) / (n + seen_among) AS pooled
    FROM baselines
    WHERE seen_among > 0
),

-- Unlike the paper's burst probability, this test of two proportions allows for a short past.
risen AS (
    SELECT *, (snippets - n * p) / sqrt(n * p * (1 - p)) AS deviations
    FROM expectations
    WHERE
        snippets >= $min_rise * n * p
        AND snippets / n - seen / seen_among > 3 * sqrt(pooled * (1 - pooled) * (1 / n + 1 / seen_among))
    QUALIFY row_number() OVER (PARTITION BY window_no, segment ORDER BY p) = 1
),

scored AS (
    SELECT
        window_no,
        segment,
        n,
        1 / (1 + exp(-10 * (deviations - 1)))
        * log10(1 + weighted_users)
        * if(has_reposts, log10(1 + reposts), 1)
        * if(has_followers, log10(1 + log10(1 + followers)), 1) AS score
    FROM risen
)

SELECT window_no, segment, score
FROM scored
QUALIFY row_number() OVER (PARTITION BY window_no ORDER BY score DESC, segment ASC) <= sqrt(n)
ORDER BY window_no ASC, score DESC, segment ASC
