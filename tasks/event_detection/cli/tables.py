"""Aligned columns for the terminal. `rich.table` would hold every row in memory, and is slow to import and to draw."""

import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence

import click
from rich.cells import cell_len, set_cell_size

from event_detection.escaping import CONTROLS

GAP = "  "
# A time with its zone still fits.
NARROWEST = 22
# One long text must not push every other row's cells out of sight.
WIDEST_PADDING = 100

Row = Sequence[str]


def one_line(text: str) -> str:
    return " ".join(re.sub(CONTROLS, " ", text).split())


def screen_width() -> int | None:
    """None where the output is not a terminal, so that a pipe gets every character."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def table_lines(
    header: Row, chunks: Iterable[Sequence[Row]], is_number: Sequence[bool], width: int | None
) -> Iterator[str]:
    """The text of each chunk of rows. The first sets the columns' sizes. With a `width`, long texts are cut to fit."""
    sizes: list[int] = []
    for chunk in chunks:
        rows = [list(map(one_line, row)) for row in chunk]
        lines = []
        if not sizes:
            titles = list(map(one_line, header))
            sizes = _fit([max(map(cell_len, column)) for column in zip(titles, *rows, strict=True)], width)
            lines = [click.style(_line(titles, sizes, is_number, width), bold=True)]
        yield "\n".join(lines + [_line(row, sizes, is_number, width) for row in rows])


def _fit(sizes: list[int], width: int | None) -> list[int]:
    """Narrows the widest columns until all fit."""
    limit = WIDEST_PADDING if width is None else width
    while width and limit > NARROWEST and sum(min(size, limit) + len(GAP) for size in sizes) - len(GAP) > width:
        limit -= 1
    return [min(size, limit) for size in sizes]


def _line(row: Row, sizes: list[int], is_number: Sequence[bool], width: int | None) -> str:
    cells = []
    for text, size, number in zip(row, sizes, is_number, strict=True):
        spare = size - cell_len(text)
        if spare < 0 and width and not number:
            cells.append(set_cell_size(text, size - 1) + "…")
        else:
            cells.append(" " * spare + text if number else text + " " * spare)
    return GAP.join(cells).rstrip()
