-- One row is a snippet of the input, in input order. One that two files hold counts once.
SELECT content, tags
FROM incoming
QUALIFY row_number() OVER (PARTITION BY snippet_id ORDER BY source_no, position) = 1
ORDER BY source_no, position
