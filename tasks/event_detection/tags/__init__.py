"""Association rules from words to tags. The names below are imported on first use, since the pipeline needs none."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from event_detection.tags.learning import learn
    from event_detection.tags.limits import RuleLimits
    from event_detection.tags.listing import list_rules
    from event_detection.tags.model import TagModel
    from event_detection.tags.prediction import Tagger

__all__ = ["RuleLimits", "TagModel", "Tagger", "learn", "list_rules"]

_MODULES = {
    "learn": "learning",
    "RuleLimits": "limits",
    "list_rules": "listing",
    "TagModel": "model",
    "Tagger": "prediction",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
