"""`[places]`."""

from event_detection.settings.section import Section


class PlaceSettings(Section, frozen=True):
    pass
