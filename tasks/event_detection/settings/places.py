"""`[places]`: putting events on the map."""

from event_detection.settings.section import Positive, Section, Share


class PlaceSettings(Section, frozen=True):
    enabled: bool = True
    snippets: Positive = 5
    min_confidence: Share = 0.5
    max_name_distance: Share = 0.5
    spacy_model: str = ""
    cache_dir: str = ""
    imports_dir: str = ""
