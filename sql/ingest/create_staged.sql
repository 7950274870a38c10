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
    -- Right unless the time is still to be read, or the record repeats another.
    snippet_id BIGINT
)
