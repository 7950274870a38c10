"""Saves a result to a file of the user's choice."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from event_detection.errors import UserError
from event_detection.store.files import replacing
from event_detection.store.names import DATA, DATABASE, MANIFEST


@contextmanager
def exporting(root: Path, path: Path) -> Iterator[BinaryIO]:
    """An earlier file stays until the new one is whole. The store's own files are refused."""
    target = path.resolve()
    if any(target.is_relative_to((root / name).resolve()) for name in (MANIFEST, DATABASE, DATA)):
        raise UserError(f"{path} is part of the store. Write to another file.")
    if path.exists() and not path.is_file():
        # A pipe or a device cannot be replaced.
        with path.open("wb") as stream:
            yield stream
    elif target.parent.exists() and not os.access(target.parent, os.W_OK):
        raise UserError(f"{path} cannot be written, as its folder is read-only. Name another file.")
    else:
        with replacing(target) as partial, partial.open("wb") as file:
            yield file
