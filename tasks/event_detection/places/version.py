"""What the places of events depend on, besides their snippets."""

from pathlib import Path

from event_detection.places.gazetteer import folders
from event_detection.settings.places import PlaceSettings


def gazetteer_version(settings: PlaceSettings) -> str:
    """Changes whenever the places of the same snippets could: with an import, package data, weights or code."""
    return folders.digest([folders.version(settings), folders.source_digest(Path(__file__).parent)])
