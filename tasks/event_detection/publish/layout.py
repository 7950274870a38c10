"""The plain-text layout of Apollo's timelines."""

import numpy as np
from numpy.typing import NDArray

WIDTH = 79
RULE = "-" * WIDTH
BANNER = "#" * WIDTH


def window_header(start: str, end: str) -> str:
    title = f"window from {start} to {end}"
    margin = " " * ((WIDTH - len(title)) // 2)
    return f"{BANNER}\n{margin}{title}{margin}\n{BANNER}\n"


def wrap_lines(text: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Break long lines of UTF-8 at spaces. All advance together, since `textwrap` would take longer than detection."""
    wrapped = text.copy()
    gaps = np.flatnonzero(text <= ord(" "))
    kinds = text[gaps]
    gaps, ends = gaps[kinds != ord("\t")], gaps[kinds == ord("\n")]
    starts = np.concatenate([[0], ends + 1])[:-1]
    # The bytes that continue a character, and how many characters begin before each.
    tails = np.flatnonzero(text.view(np.int8) < -64)
    tail_places = tails - np.arange(len(tails))
    while (may_be_long := ends - starts > WIDTH).any():
        starts, ends = starts[may_be_long], ends[may_be_long]
        limits = starts - tails.searchsorted(starts) + WIDTH
        limits += tail_places.searchsorted(limits, side="right")
        is_long = limits < ends
        starts, ends, limits = starts[is_long], ends[is_long], limits[is_long]
        last_fitting = gaps.searchsorted(limits, side="right") - 1
        breaks = gaps[np.maximum(last_fitting, gaps.searchsorted(starts))]
        wrapped[breaks] = ord("\n")
        starts = breaks + 1
    return wrapped
