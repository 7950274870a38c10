"""Reads a table of anchor probabilities: a phrase, then `q`, or the pages that link it and that contain it."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from event_detection.arrays import Floats, to_strings
from event_detection.errors import UserError
from event_detection.wiki.dumps import open_text
from event_detection.wiki.phrases import Keys, whole_phrases

BLOCK_ROWS = 500_000
NUMBER = re.compile(r'[ "]*[\d.,]+(e-?\d+)?[ "]*', re.I)
SHAPES = "Give a phrase and then q, or pages_linked and pages_containing, or all three, separated by tabs."


def read_anchors(path: Path) -> Iterator[tuple[Keys, Floats]]:
    entries = _entries(path)
    while block := list(islice(entries, BLOCK_ROWS)):
        phrases, probabilities = zip(*block, strict=True)
        rows, keys = whole_phrases(to_strings(phrases), trim=False)
        yield keys, np.array(probabilities)[rows]


def _entries(path: Path) -> Iterator[tuple[str, float]]:
    # Set by the first row of data: whatever stands above it is a heading.
    columns: list[int] = []
    heading: list[str] = []
    with open_text(path) as file:
        for number, line in enumerate(file, 1):
            if not line.strip():
                continue
            cells = line.rstrip().split("\t")
            if not columns:
                if len(cells) < 2 or not any(NUMBER.fullmatch(cell) for cell in cells):
                    heading = [cell.strip(' "').lower().replace(" ", "_") for cell in cells]
                    continue
                columns = _columns(heading, len(cells))
            try:
                numbers = [float(cells[column].strip(' "').replace(",", ".")) for column in columns[1:]]
                probability = numbers[0] / numbers[1] if len(numbers) == 2 else numbers[0]
                if not 0 <= probability <= 1:
                    raise ValueError
                yield cells[columns[0]], probability
            except (ValueError, IndexError, ZeroDivisionError):
                raise UserError(f"{path}, line {number}: no probability from 0 to 1. {SHAPES}") from None
    if not columns:
        raise UserError(f"{path} holds no anchor probabilities. {SHAPES}")


def _columns(heading: list[str], width: int) -> list[int]:
    """Where the phrase stands, and then the probability or its two counts."""
    phrase = next((heading.index(name) for name in ("anchor", "phrase") if name in heading), 0)
    for names in (["q"], ["pages_linked", "pages_containing"]):
        if set(names) <= set(heading):
            return [phrase, *map(heading.index, names)]
    return [0, 1, 2] if width == 3 else [0, width - 1]
