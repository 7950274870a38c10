"""The default settings and the input formats."""
