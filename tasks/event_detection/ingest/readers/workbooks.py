"""Spreadsheets: xlsx, and the xls and ods that the same library reads."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from event_detection.errors import UserError
from event_detection.ingest import limits
from event_detection.ingest.chunks import Chunk, Form, Rows
from event_detection.ingest.mapping import Mapper, UnclearFields
from event_detection.ingest.readers.headers import TOP_ROWS, column_names, find_header

LAST_CELL = re.compile(rb'<(?:\w+:)?dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')


def read_workbook(path: Path, mapper: Mapper) -> Iterator[Chunk]:
    """Every sheet that has the same text and time columns as the longest that has any."""
    readable, problems = [], []
    for sheet in sorted(_sheets(path), key=len, reverse=True):
        top = [[cell or "" for cell in row.values()] for row in sheet[: 2 * TOP_ROWS].to_pylist()]
        if header := find_header(top, mapper):
            try:
                table = sheet[header.row + 1 :].rename_columns(column_names(header.cells))
                readable.append((header.mapping(mapper, top), table))
            except UnclearFields as problem:
                problems.append(problem)
    if problems and not readable:
        raise problems[0]
    done = 0
    for mapping, table in readable:
        if mapping.paths("text", "time") == readable[0][0].paths("text", "time"):
            yield Chunk("spreadsheet", Form.SHEET, mapping, Rows(table, np.arange(done + 1, done + len(table) + 1)))
            done += len(table)


def _sheets(path: Path) -> list[pa.Table]:
    import fastexcel

    try:
        if zipfile.is_zipfile(path):
            _check_size(path)
        # Given a path, the library would go by its extension.
        workbook = fastexcel.read_excel(path.read_bytes())
        sheets = (
            workbook.load_sheet(name, header_row=None, dtypes="string", eager=True) for name in workbook.sheet_names
        )
        return [pa.Table.from_batches([sheet]) for sheet in sheets]
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        cause = str(error).splitlines()[0]
        raise UserError(f"the workbook is damaged, cut off or has a password ({cause}).") from error


def _check_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        if not {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            raise UserError("this is a zip archive. Unpack it, and name the files in it.")
        if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise UserError(
                f"unpacked, it is over the limit of {limits.WORKBOOK_BYTES // limits.MB} MB. Save it as CSV."
            )
        for name in archive.namelist():
            with archive.open(name) as part:
                last = LAST_CELL.search(part.read(4096))
            if last and _column_number(last[1]) * int(last[2]) > limits.SHEET_CELLS:
                raise UserError(
                    f"a sheet reaches to cell {(last[1] + last[2]).decode()}, which is over the limit of "
                    f"{limits.SHEET_CELLS:,} cells. Delete the unused rows and columns, or save it as CSV."
                )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
