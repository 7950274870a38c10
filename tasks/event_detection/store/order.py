"""The order in which snippets are tracked and listed."""

import pyarrow as pa


def in_time_order(snippets: pa.Table) -> pa.Table:
    """By `time` and then id. Stored rows are nearly in order, which Arrow's sort profits from and DuckDB's does not."""
    return snippets.combine_chunks().sort_by([("time", "ascending"), ("snippet_id", "ascending")])
