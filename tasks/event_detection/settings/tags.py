"""`[tags]`."""

from event_detection.settings.section import Section


class TagSettings(Section, frozen=True):
    pass
