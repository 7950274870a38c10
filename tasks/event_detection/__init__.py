"""Find events in streams of short timestamped texts.

>>> import event_detection
>>> event_detection.run("posts.csv").events()
"""

from importlib import import_module
from typing import TYPE_CHECKING

from event_detection.errors import UserError

if TYPE_CHECKING:
    from event_detection.api import EventStore, open_store, run

__version__ = "0.2.3"
__all__ = ["EventStore", "UserError", "open_store", "run"]


def __getattr__(name: str) -> object:
    """The API loads on first use, since every command imports this package."""
    if name in __all__:
        return getattr(import_module("event_detection.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
