"""`[input]`."""

from event_detection.settings.section import Section


class InputSettings(Section, frozen=True):
    pass
