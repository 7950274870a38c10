"""The store: immutable Parquet files, and a manifest whose replacement is the only change anyone sees."""
