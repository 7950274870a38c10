"""Lengths of time as people write them: 90s, 15m, 1h, 1.5h, 1d, 1w."""

import re

from event_detection.windows import DAY, HOUR, SECOND

UNITS = {
    **dict.fromkeys(("s", "sec", "second", "seconds"), SECOND),
    **dict.fromkeys(("m", "min", "minute", "minutes"), 60 * SECOND),
    **dict.fromkeys(("h", "hr", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "week", "weeks"), 7 * DAY),
}


def parse_duration(key: str, text: str) -> int:
    """Microseconds, in whole seconds."""
    match = re.fullmatch(r"\s*([-+]?\d{1,12}(?:\.\d+)?)\s*([a-z]+)\s*", text.lower())
    if not match or match[2] not in UNITS:
        raise ValueError(f"{key} is {text!r}; write a number and a unit, such as 15m, 1h or 1d")
    return round(float(match[1]) * UNITS[match[2]] / SECOND) * SECOND
