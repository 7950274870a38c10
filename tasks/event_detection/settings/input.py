"""`[input]`: how files are read, where that cannot be told from the files themselves."""

from typing import Literal

from event_detection.settings.section import Section


class InputSettings(Section, frozen=True):
    # A column, or a path such as `user.name`. Empty means the usual names.
    text_field: str = ""
    time_field: str = ""
    id_field: str = ""
    author_field: str = ""
    reposts_field: str = ""
    followers_field: str = ""
    tags_field: str = ""
    date_order: Literal["auto", "day-first", "month-first"] = "auto"
    timezone: str = "UTC"
    # A folder of the user's own export descriptions.
    formats_folder: str = ""
