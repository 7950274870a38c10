"""Where a schedule finds its store, inbox and settings: three environment variables, which the commands read too."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from event_detection.errors import UserError
from event_detection.settings.load import load_settings


@dataclass(frozen=True)
class Deployment:
    store: Path
    inbox: Path
    config: Path | None = None

    @classmethod
    def from_environment(cls) -> Self:
        config = _full_path("APOLLO_CONFIG") if os.environ.get("APOLLO_CONFIG") else None
        return cls(_full_path("APOLLO_STORE"), _full_path("APOLLO_INBOX"), config)

    @classmethod
    def prepare(cls, store: Path, inbox: Path, config: Path | None) -> Self:
        """Makes the folders, and finds mistakes now rather than in the first run."""
        load_settings(config)
        if inbox.resolve().is_relative_to(store.resolve()):
            raise UserError(f"The inbox {inbox} lies in the store, whose files are never read. Name another --inbox.")
        for folder in (store, inbox):
            folder.mkdir(parents=True, exist_ok=True)
        return cls(store.resolve(), inbox.resolve(), config.absolute() if config else None)

    def environment(self) -> dict[str, str]:
        return {
            "APOLLO_STORE": str(self.store),
            "APOLLO_INBOX": str(self.inbox),
            "APOLLO_CONFIG": str(self.config or ""),
        }


def _full_path(variable: str) -> Path:
    """A relative path would name another folder for each worker."""
    path = Path(os.environ.get(variable, "")).expanduser()
    if not path.is_absolute():
        raise UserError(f"Set {variable} to a full path, the same for every Airflow worker (docs/operations.md).")
    return path
