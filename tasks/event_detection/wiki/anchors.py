"""Reads a table of anchor probabilities: a phrase, then `q`, or the pages that link it and that contain it."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np

from event_detection.arrays import Floats, to_strings
from event_detection.errors import UserError
from event_detection.wiki.dumps import open_text
from event_detection.wiki.phrases import Keys, whole_phrases

BLOCK_ROWS = 500_000
NUMBER = re.compile(r"\d*[.,]?\d+(e-?\d+)?%?", re.I)
SHAPES = "Give a phrase and then q, or pages_linked and pages_containing, or all three, separated by tabs."


def read_anchors(path: Path) -> Iterator[tuple[Keys, Floats]]:
    entries = _entries(path)
    while block := list(islice(entries, BLOCK_ROWS)):
        phrases, probabilities = zip(*block, strict=True)
        rows, keys = whole_phrases(to_strings(phrases), trim=False)
        yield keys, np.array(probabilities)[rows]


def _entries(path: Path) -> Iterator[tuple[str, float]]:
    # Set by the first row with a number: whatever stands above it is a heading.
    columns: list[int] = []
    heading: list[str] = []
    for line, cells in _rows(path):
        if not columns:
            if not any(map(NUMBER.fullmatch, cells)) or sum(map(bool, cells)) < 2:
                heading = [cell.lower().replace(" ", "_") for cell in cells]
                continue
            columns = _columns(heading, len(cells))
        try:
            numbers = [_number(cells[column]) for column in columns[1:]]
            probability = numbers[0] / numbers[1] if len(numbers) == 2 else numbers[0]
            if not 0 <= probability <= 1:
                raise ValueError
            yield cells[columns[0]], probability
        except (ValueError, IndexError, ZeroDivisionError):
            raise UserError(f"{path}, line {line}: no probability from 0 to 1. {SHAPES}") from None
    if not columns:
        raise UserError(f"{path} holds no anchor probabilities. {SHAPES}")


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """The lines that are not blank, by number. A spreadsheet may have saved them with semicolons or commas."""
    with open_text(path) as file:
        top = list(islice(file, 20))
        filled = sum(not line.isspace() for line in top)
        separator = next((each for each in "\t;," if 2 * sum(each in line for line in top) > filled), "\t")
        # Wikipedia's phrases have stray quotation marks, so only commas and semicolons need them honoured.
        reader = csv.reader(chain(top, file), delimiter=separator, quotechar=None if separator == "\t" else '"')
        try:
            for row in reader:
                if any(cells := [cell.strip(' "') for cell in row]):
                    yield reader.line_num, cells
        except csv.Error as error:
            raise UserError(f"{path}, line {reader.line_num}: {error}. {SHAPES}") from error


def _number(cell: str) -> float:
    return float(cell.removesuffix("%").replace(",", ".")) / (100 if cell.endswith("%") else 1)


def _columns(heading: list[str], width: int) -> list[int]:
    """Where the phrase stands, and then the probability or its two counts."""
    phrase = next((heading.index(name) for name in ("anchor", "phrase") if name in heading), 0)
    for names in (["q"], ["pages_linked", "pages_containing"]):
        if set(names) <= set(heading):
            return [phrase, *map(heading.index, names)]
    return [0, 1, 2] if width == 3 else [0, width - 1]
