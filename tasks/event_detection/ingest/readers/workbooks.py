"""Spreadsheets: xlsx, and the xls and ods that the same library reads."""

import zipfile
import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pyarrow as pa

from event_detection.errors import UserError
from event_detection.ingest.chunks import Chunk, Form, Rows
from event_detection.ingest.mapping import Mapper, UnclearFields
from event_detection.ingest.readers.headers import TOP_ROWS, column_names, find_header
from event_detection.ingest.readers.workbook_size import check_sheets, check_size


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
        is_zipped = zipfile.is_zipfile(path)
        if is_zipped:
            check_size(path)
        with ThreadPoolExecutor(1) as pool:
            # Opening reads the shared texts and no sheet. Given a path, the library would go by its extension.
            opening = pool.submit(fastexcel.read_excel, path.read_bytes())
            if is_zipped:
                check_sheets(path)
            workbook = opening.result()
        sheets = (
            workbook.load_sheet(name, header_row=None, dtypes="string", eager=True) for name in workbook.sheet_names
        )
        return [pa.Table.from_batches([sheet]) for sheet in sheets]
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        cause = str(error).splitlines()[0]
        raise UserError(f"the workbook is damaged, cut off or has a password ({cause}).") from error
