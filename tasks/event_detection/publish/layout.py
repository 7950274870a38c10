"""The plain-text layout of Apollo's timelines."""

import numpy as np
import pyarrow as pa

from event_detection.arrays import text_bounds, text_bytes, texts_between

WIDTH = 79
RULE = "-" * WIDTH
BANNER = "#" * WIDTH


def window_header(start: str, end: str) -> str:
    title = f"window from {start} to {end}"
    margin = " " * ((WIDTH - len(title)) // 2)
    return f"{BANNER}\n{margin}{title}{margin}\n{BANNER}\n"


def wrap_lines(lines: pa.Array) -> pa.Array:
    """Break long lines at spaces. All lines advance together, since `textwrap` would take longer than detection."""
    text, bounds = text_bytes(lines).copy(), text_bounds(lines)
    starts, ends = bounds[:-1], bounds[1:]
    # The bytes of UTF-8 that continue a character, and how many characters begin before each.
    tails = np.flatnonzero(text.view(np.int8) < -64)
    tail_places = tails - np.arange(len(tails))
    spaces = np.flatnonzero(np.append(text == ord(" "), True))
    while (may_be_long := ends - starts > WIDTH).any():
        starts, ends = starts[may_be_long], ends[may_be_long]
        limits = starts - tails.searchsorted(starts) + WIDTH
        limits += tail_places.searchsorted(limits, side="right")
        beyond = spaces.searchsorted(limits, side="right").clip(max=len(spaces) - 1)
        last_fitting = spaces[(beyond - 1).clip(0)]
        breaks = np.where(last_fitting >= starts, last_fitting, spaces[beyond])
        is_broken = (limits < ends) & (breaks < ends)
        starts, ends = breaks[is_broken] + 1, ends[is_broken]
        text[starts - 1] = ord("\n")
    return texts_between(bounds, text)
