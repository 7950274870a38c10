"""`[tags]`: where the tags of events come from."""

from event_detection.settings.section import Section


class TagSettings(Section, frozen=True):
    enabled: bool = True
    # A file written by `apollo tags learn`. Empty means the stream's own hashtags.
    model: str = ""
