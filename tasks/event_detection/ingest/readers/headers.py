"""Finds the header of a sheet, which may have a title or notes above it."""

from collections.abc import Sequence
from dataclasses import dataclass

from event_detection.ingest.mapping import Mapper, Mapping
from event_detection.ingest.samples import Sample

# How far down the header may be.
TOP_ROWS = 50


@dataclass(frozen=True)
class Header:
    row: int
    cells: Sequence[str]
    # Higher is more like a header.
    score: tuple[int, int]

    def mapping(self, mapper: Mapper, rows: Sequence[Sequence[str]]) -> Mapping:
        names = column_names(self.cells)
        return mapper.choose(Sample([dict(zip(names, row, strict=False)) for row in rows[self.row + 1 :]], names))


def find_header(rows: Sequence[Sequence[str]], mapper: Mapper) -> Header | None:
    """The first row that names the text and the time, or else the first of the likeliest. None if all are empty."""
    widths = [sum(1 for cell in row if cell.strip()) for row in rows]
    best = None
    for number, (row, width) in enumerate(zip(rows[:TOP_ROWS], widths, strict=False)):
        if not width:
            continue
        # A title or a line of notes is much narrower than the table.
        is_wide = 2 * width > sorted(filter(None, widths))[-min(2, sum(map(bool, widths)))]
        score = min(mapper.header_score(row), 2)
        header = Header(number, row, (score if is_wide or score == 2 else 0, width))
        if score == 2:
            return header
        if not best or header.score > best.score:
            best = header
    return best


def column_names(cells: Sequence[str]) -> tuple[str, ...]:
    """A name for each column, and no two the same."""
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = " ".join(cell.replace("\0", "").split()) or f"column_{number}"
        while name in names:
            name += f"_{number}"
        names[name] = None
    return tuple(names)
