"""Where a command's result goes."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from event_detection.explore.exports import exporting


@contextmanager
def destination(store: Path, path: Path | None) -> Iterator[BinaryIO]:
    """A file, or standard output for none or `-`."""
    if path is None or path == Path("-"):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    else:
        with exporting(store, path) as file:
            yield file
