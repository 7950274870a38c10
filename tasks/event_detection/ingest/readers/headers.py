"""Finds the header of a sheet, which may have a title or notes above it."""

from collections.abc import Sequence
from dataclasses import dataclass

from event_detection.errors import UserError
from event_detection.ingest import limits
from event_detection.ingest.mapping import Mapper, Mapping
from event_detection.ingest.samples import Sample

# How far down the header may be.
TOP_ROWS = 50


@dataclass(frozen=True)
class Header:
    row: int
    cells: Sequence[str]
    # How many of the text, the time and other known columns it names. Two leave no doubt.
    score: int

    @property
    def is_certain(self) -> bool:
        return self.score >= 2

    def mapping(self, mapper: Mapper, rows: Sequence[Sequence[str]]) -> Mapping:
        names = column_names(self.cells)
        return mapper.choose(Sample([dict(zip(names, row, strict=False)) for row in rows[self.row + 1 :]], names))


def find_header(rows: Sequence[Sequence[str]], mapper: Mapper) -> Header | None:
    """The first row that is certain to be one, or else the first that is about as wide as the table."""
    filled = ((number, row) for number, row in enumerate(rows[:TOP_ROWS]) if any(map(str.strip, row)))
    candidates = []
    for number, row in filled:
        candidates.append(Header(number, row, mapper.header_score(row)))
        if candidates[-1].is_certain:
            return candidates[-1]
    widths = [sum(1 for cell in each.cells if cell.strip()) for each in candidates]
    usual_width = sorted(widths)[len(widths) // 2] if widths else 0
    return next((each for each, width in zip(candidates, widths, strict=True) if 2 * width > usual_width), None)


def column_names(cells: Sequence[str]) -> tuple[str, ...]:
    """A name for each column, and no two the same."""
    if len(cells) > limits.COLUMNS:
        raise UserError(f"it has {len(cells):,} columns, which is over the limit of {limits.COLUMNS:,}.")
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = " ".join(cell.replace("\0", "").split()) or f"column_{number}"
        while name in names:
            name += f"_{number}"
        names[name] = None
    return tuple(names)
