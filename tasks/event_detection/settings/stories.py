"""`[stories]`."""

from event_detection.settings.section import Section


class StoriesSettings(Section, frozen=True):
    pass
