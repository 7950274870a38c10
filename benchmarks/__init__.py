"""Benchmarks. Each module has a `main(work: Path)` that prints its figures; see docs/benchmarks.md."""
