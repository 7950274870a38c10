"""`Snippet`, under the name that the original Apollo library gave it."""

from datetime import datetime
from typing import Any


class Snippet:
    """A text with a UNIX time: `Snippet(content, timestamp)`, or `Snippet(record)` from a dict that has both."""

    def __init__(
        self,
        content: str | dict[str, Any],
        timestamp: float | None = None,
        *,
        content_key: str = "content",
        timestamp_key: str = "timestamp",
    ) -> None:
        if isinstance(content, str) and timestamp is None:
            raise TypeError("Snippet(content, timestamp) needs a timestamp")
        self.raw_dict: dict[str, Any] = (
            {content_key: content, timestamp_key: timestamp} if isinstance(content, str) else content
        )
        self.content: str = self.raw_dict[content_key]
        self.timestamp = float(self.raw_dict[timestamp_key])

    @property
    def time(self) -> datetime:
        """In local time."""
        return datetime.fromtimestamp(self.timestamp)

    def __repr__(self) -> str:
        return f"Snippet(content={self.content}, timestamp={self.time.isoformat()})"
