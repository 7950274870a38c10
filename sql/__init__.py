"""The queries: one file a result."""
