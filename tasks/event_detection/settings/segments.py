"""`[segments]`: the SEDTWik detector."""

from typing import Annotated

from msgspec import Meta

from event_detection.settings.section import Positive, Section

Small = Annotated[int, Meta(ge=1, le=100)]
Ratio = Annotated[float, Meta(ge=1)]


class SegmentsSettings(Section, frozen=True):
    hashtag_weight: Small = 3
    history_days: Small = 7
    min_users: Positive = 3
    min_rise: Ratio = 4.0
    sub_windows: Small = 6
    neighbours: Positive = 4
    min_segments: Annotated[int, Meta(ge=2, le=1000)] = 3
    newsworthiness_ratio: Ratio = 4.0
    keepalive_hours: Annotated[int, Meta(ge=0, le=24 * 366)] = 24
