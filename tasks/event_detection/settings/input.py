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
    date_order: Literal["auto", "day-first", "month-first", "year-first"] = "auto"
    timezone: str = "UTC"
    # Empty means that each file's own is found out.
    encoding: str = ""
    # A folder of the user's own export descriptions.
    formats: str = ""

    def __post_init__(self) -> None:
        try:
            "a".encode(self.encoding or "utf-8")
        except LookupError as error:
            raise ValueError(f"the encoding `{self.encoding}` is unknown; give a name such as cp1250") from error
