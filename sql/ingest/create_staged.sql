-- One row is a record of an input, whatever becomes of it.
CREATE OR REPLACE TEMP TABLE staged (
    source_no INTEGER,
    position BIGINT,
    source_id VARCHAR,
    timestamp TIMESTAMPTZ,
    -- A time whose meaning depends on the rest of its file, or that takes longer to read.
    written_time VARCHAR,
    content VARCHAR,
    author VARCHAR,
    reposts BIGINT,
    followers BIGINT,
    tags VARCHAR[],
    mentions VARCHAR[],
    extra VARCHAR,
    -- 'skip', or why the record is rejected.
    verdict VARCHAR,
    -- With the time, this makes the snippet's id.
    digest BIGINT
)
