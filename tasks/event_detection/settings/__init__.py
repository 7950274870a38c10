"""Validated configuration: one module a section of `config/default.toml`."""
