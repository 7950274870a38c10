-- One row is a field of a source, with a bit for each kind of value seen in it, as in `field_types.py`.
SELECT
    source_no,
    name,
    bit_or(CASE
        WHEN value >= ':'
            THEN CASE
                WHEN value IN ('true', 'false', 'True', 'False', 'TRUE', 'FALSE') THEN 4
                WHEN is_json AND value LIKE '{%' THEN 8
                ELSE 16
            END
        WHEN try_cast(value AS BIGINT)::VARCHAR = value THEN 1
        -- Digits that no number would keep, such as 007 or a very long id, stay text.
        WHEN regexp_full_match(value, '-?(0|[1-9]\d*)(\.\d+|(\.\d+)?[eE][-+]?\d+)') THEN 2
        ELSE 16
    END) AS kinds
FROM cells
WHERE value <> '' AND NOT (is_json AND value = 'null')
GROUP BY source_no, name
ORDER BY source_no, name
