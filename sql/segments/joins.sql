-- One row is a snippet and its event: its cluster's, or else the live one whose profile it resembles most, if enough.
-- A profile holds from `first_window` up to `stop_window`, and `length` is the root of its squared weights.
WITH weights AS (
    SELECT event, first_window, stop_window, length, unnest(segments) AS text, unnest(weights) AS weight
    FROM profiles
    WHERE first_window < stop_window
),

wanted AS (
    SELECT weights.*, segments.segment
    FROM weights
    INNER JOIN segments ON weights.text = segments.text
),

held AS (
    SELECT uses.snippet, wanted.event, sum(wanted.weight) / min(wanted.length) AS projection
    FROM uses
    INNER JOIN wanted
        ON
            uses.segment = wanted.segment
            AND uses.window_no >= wanted.first_window
            AND uses.window_no < wanted.stop_window
    GROUP BY uses.snippet, wanted.event
    HAVING count(*) >= 2
),

cosines AS (
    SELECT held.snippet, held.event, held.projection / sqrt(snippets.segments) AS cosine
    FROM held
    INNER JOIN snippets ON held.snippet = snippets.snippet
    ANTI JOIN members ON held.snippet = members.snippet
),

chosen AS (
    SELECT snippet, event FROM members
    UNION ALL
    SELECT snippet, event FROM cosines
    WHERE cosine >= $min_cosine
    QUALIFY row_number() OVER (PARTITION BY snippet ORDER BY cosine DESC, event ASC) = 1
)

SELECT snippets.window_no, chosen.event, snippets.snippet_id
FROM chosen
INNER JOIN snippets ON chosen.snippet = snippets.snippet
ORDER BY chosen.snippet
