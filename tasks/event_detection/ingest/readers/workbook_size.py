"""Refuses a workbook that would exhaust memory, before the library, which cannot be stopped, loads it."""

import re
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from event_detection.errors import UserError
from event_detection.ingest import limits

MOST_ROWS = 1 << 20
# Cells with a value, since those that are only formatted cost nothing. Columns A to Z cannot pass the limit.
FAR_COLUMN = re.compile(rb' r="([A-Z]{2,3})\d+"[^<>/]{0,100}><[^/]')
ROW = re.compile(rb' r="[A-Z]{1,3}(\d{1,9})"[^<>/]{0,100}><[^/]')


def check_size(path: Path) -> None:
    with ZipFile(path) as archive:
        if not {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            raise UserError("this is a zip archive. Unpack it, and name the files in it.")
        if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise UserError(
                f"unpacked, it is over the limit of {limits.WORKBOOK_BYTES // limits.MB} MB. Save it as CSV."
            )


def check_sheets(path: Path) -> None:
    with ZipFile(path) as archive:
        for name in (each for each in archive.namelist() if "worksheets/" in each):
            columns = max(map(_column_number, set(_matches(archive, name, FAR_COLUMN))), default=0)
            if columns * MOST_ROWS <= limits.SHEET_CELLS:
                continue
            rows = max(map(int, _matches(archive, name, ROW)), default=0)
            if columns * rows > limits.SHEET_CELLS:
                raise UserError(
                    f"a sheet reaches to row {rows:,} and column {columns:,}, which is over the limit of "
                    f"{limits.SHEET_CELLS:,} cells. Delete the stray cells, or save it as CSV."
                )


def _matches(archive: ZipFile, name: str, pattern: re.Pattern[bytes]) -> Iterator[bytes]:
    overlap = b""
    with archive.open(name) as part:
        while block := part.read(limits.MB):
            yield from pattern.findall(overlap + block)
            overlap = block[-200:]


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
