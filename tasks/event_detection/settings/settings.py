"""The whole configuration."""

from typing import Literal

from event_detection.settings.durations import parse_duration
from event_detection.settings.input import InputSettings
from event_detection.settings.pairs import PairsSettings
from event_detection.settings.places import PlaceSettings
from event_detection.settings.resources import ResourceSettings
from event_detection.settings.section import Section
from event_detection.settings.segments import SegmentsSettings
from event_detection.settings.stories import StoriesSettings
from event_detection.settings.tags import TagSettings
from event_detection.windows import DAY, SECOND, Grid


class Settings(Section, frozen=True):
    detector: Literal["stories", "pairs", "segments"] = "stories"
    window: str = "1h"
    window_offset: str = "0h"
    stopwords: str = ""
    input: InputSettings = InputSettings()
    stories: StoriesSettings = StoriesSettings()
    pairs: PairsSettings = PairsSettings()
    segments: SegmentsSettings = SegmentsSettings()
    places: PlaceSettings = PlaceSettings()
    tags: TagSettings = TagSettings()
    resources: ResourceSettings = ResourceSettings()

    def __post_init__(self) -> None:
        # Event ids name the minute in which their first window starts.
        if not 60 * SECOND <= parse_duration("window", self.window) <= 366 * DAY:
            raise ValueError(f"window is {self.window!r}; it must be between 1m and 366d")
        parse_duration("window_offset", self.window_offset)

    @property
    def grid(self) -> Grid:
        size = parse_duration("window", self.window)
        return Grid(size, parse_duration("window_offset", self.window_offset) % size)
