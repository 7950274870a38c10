"""The plain-text layout of Apollo's timelines."""

import numpy as np

WIDTH = 79
RULE = "-" * WIDTH
BANNER = "#" * WIDTH


def window_header(start: str, end: str) -> str:
    title = f"window from {start} to {end}"
    margin = " " * ((WIDTH - len(title)) // 2)
    return f"{BANNER}\n{margin}{title}{margin}\n{BANNER}\n"


def wrap_lines(text: str) -> str:
    """Break long lines at spaces. All lines advance together, since `textwrap` would take longer than detection."""
    characters = np.frombuffer(text.encode("utf-32-le"), np.uint32).copy()
    ends = np.flatnonzero(characters == ord("\n"))
    gaps = np.flatnonzero((characters == ord(" ")) | (characters == ord("\n")))
    starts = np.concatenate([[0], ends + 1])[:-1]
    while (is_long := ends - starts > WIDTH).any():
        starts, ends = starts[is_long], ends[is_long]
        last_fitting = np.searchsorted(gaps, starts + WIDTH, side="right") - 1
        breaks = gaps[np.maximum(last_fitting, np.searchsorted(gaps, starts))]
        characters[breaks] = ord("\n")
        starts = breaks + 1
    return str(characters.data, "utf-32-le")
