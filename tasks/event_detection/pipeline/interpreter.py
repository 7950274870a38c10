"""Python's own settings, as the pipeline's threads need them."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def tuned_interpreter() -> Iterator[None]:
    """Restores both settings, since the process may be someone's notebook."""
    thresholds, interval = gc.get_threshold(), sys.getswitchinterval()
    # Tokenising makes millions of small objects and no cycles, so frequent collections only cost time.
    gc.set_threshold(100_000)
    # Each NumPy call gives up Python's lock, and would wait 5 ms to get it back from a thread that is tokenising.
    sys.setswitchinterval(0.0002)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        sys.setswitchinterval(interval)
