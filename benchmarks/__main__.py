"""`python -m benchmarks [NAME...]` runs the named benchmarks, or all."""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

NAMES = ("pipeline", "scale", "ingest", "report", "segments", "places", "tags", "annotations", "dag", "quality")

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"No benchmark is called {', '.join(unknown)}. There are: {', '.join(NAMES)}.")
for name in sys.argv[1:] or NAMES:
    print(f"\n# {name}", flush=True)
    with TemporaryDirectory(prefix="apollo-benchmark-") as work:
        import_module(f"benchmarks.{name}").main(Path(work))
