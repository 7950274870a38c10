"""Opens Wikimedia's files, packed or not."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import pyarrow as pa

from event_detection.errors import UserError


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    try:
        with io.TextIOWrapper(pa.input_stream(path), encoding="utf-8-sig") as file:
            yield file
    except UnicodeDecodeError as error:
        raise UserError(f"{path} is not UTF-8 text. Save it so, or if it is packed, name it .gz or .bz2.") from error
    except OSError as error:
        raise UserError(f"{path} cannot be read ({error}). If it is a download, fetch it again.") from error
