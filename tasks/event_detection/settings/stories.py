"""`[stories]`."""

from typing import Annotated

from msgspec import Meta

from event_detection.settings.section import Section


class StoriesSettings(Section, frozen=True):
    min_snippets: Annotated[int, Meta(ge=2, le=1_000_000)] = 5
    horizon_hours: Annotated[int, Meta(ge=1, le=24 * 366)] = 24
    merge_similarity: Annotated[float, Meta(ge=0.1, le=1)] = 0.18
