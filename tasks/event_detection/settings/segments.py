"""`[segments]`."""

from event_detection.settings.section import Section


class SegmentsSettings(Section, frozen=True):
    pass
