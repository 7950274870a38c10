"""What the tags of events depend on, besides their snippets."""

import hashlib
from functools import lru_cache
from pathlib import Path

from event_detection.errors import UserError
from event_detection.settings.tags import TagSettings


def model_version(settings: TagSettings) -> str:
    """Changes when the content of the configured model does."""
    if not (settings.enabled and settings.model):
        return ""
    if not Path(settings.model).is_file():
        raise UserError(f"tags.model: {settings.model} is no file. `apollo tags learn FILE -o MODEL` writes a model.")
    status = Path(settings.model).stat()
    return _digest_of(settings.model, status.st_size, status.st_ctime_ns)


@lru_cache(maxsize=1)
def _digest_of(path: str, _size: int, _changed: int) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]
