"""The order in which snippets are tracked and listed."""

import pyarrow as pa
import pyarrow.compute as pc


def time_order(snippets: pa.Table) -> pa.Array:
    """By `time` and then id. Stored rows are nearly in order, which Arrow's sort profits from and DuckDB's does not."""
    keys = snippets.select(["time", "snippet_id"]).combine_chunks()
    return pc.sort_indices(keys, [(name, "ascending") for name in keys.column_names])


def in_time_order(snippets: pa.Table) -> pa.Table:
    return snippets.take(time_order(snippets))
