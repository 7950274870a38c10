"""CSV and TSV. Arrow reads what is regular; from the first fault on, rows are read one by one."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from event_detection.arrays import to_strings
from event_detection.errors import UserError
from event_detection.ingest import limits
from event_detection.ingest.chunks import Chunk, Form, Rows
from event_detection.ingest.mapping import Mapper
from event_detection.ingest.readers.headers import TOP_ROWS, Header, column_names, find_header
from event_detection.ingest.readers.streams import BLOCK_BYTES, NOT_TEXT

DELIMITERS = ",;\t|"
QUOTE, LINE_FEED, RETURN = b'"\n\r'
HEAD_BYTES = 256 * 1024
FIXED_TIME = re.compile(r"\d{10,}$|\d{4}-\d\d-\d\d($|[ T]\d\d:)")
UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Top:
    """The top of a file, as one delimiter cuts it."""

    delimiter: str
    header: Header
    rows: list[list[str]]
    lines_before_data: int

    def merit(self) -> tuple[int, ...]:
        return self.header.is_certain, len(self.header.cells) > 1, -self.header.row, len(self.header.cells)


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    names: tuple[str, ...]
    # Whether a space follows each delimiter.
    is_spaced: bool
    # If rows end in a time of fixed length, a last row with a shorter one is cut off.
    last_cell_length: int


def read_delimited(blocks: Iterator[bytes], mapper: Mapper) -> Iterator[Chunk]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_BYTES))
    head = next(blocks, b"")
    lines = head[:HEAD_BYTES].splitlines(keepends=True)
    if not (top := max(_tops(lines, mapper), key=Top.merit, default=None)):
        return
    if not top.header.is_certain and b"\0" in head[:1000]:
        raise UserError("this is not a kind of file that can be read: JSON, CSV, TSV, Parquet, xlsx or XML.")
    mapping = top.header.mapping(mapper, top.rows)
    names = column_names(top.header.cells)
    header_line = lines[top.lines_before_data - 1].decode(errors="replace")
    is_spaced = 0 < header_line.count(top.delimiter + " ") == header_line.count(top.delimiter)
    last_cells = [row[-1] for row in top.rows[top.header.row + 1 : -1] if len(row) == len(names)]
    last_cell_length = _fixed_length(last_cells) if (names[-1],) in mapping.paths("time") else 0
    body = chain([head[sum(map(len, lines[: top.lines_before_data])) :]], blocks)
    for rows in _rows(body, Dialect(top.delimiter, names, is_spaced, last_cell_length)):
        yield Chunk("TSV" if top.delimiter == "\t" else "CSV", Form.SHEET, mapping, rows)


def _tops(lines: list[bytes], mapper: Mapper) -> Iterator[Top]:
    for delimiter in DELIMITERS:
        texts = (line.decode(errors="replace") for line in lines)
        reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True)
        rows, ends = [], []
        for row in islice(reader, 2 * TOP_ROWS):
            rows.append(row)
            ends.append(reader.line_num)
        if header := find_header(rows, mapper):
            yield Top(delimiter, header, rows, ends[header.row])
            if header.is_certain and header.row == 0:
                return


def _fixed_length(times: list[str]) -> int:
    """Of UNIX or ISO times that all have the same length; else 0."""
    lengths = {len(time) if FIXED_TIME.match(time) else 0 for time in times}
    return lengths.pop() if len(lengths) == 1 else 0


def _rows(blocks: Iterator[bytes], dialect: Dialect) -> Iterator[Rows]:
    done, data = 0, b""
    for block in blocks:
        data += block
        length = 0 if dialect.is_spaced else _regular_length(data, dialect.delimiter)
        if not length or (table := _parse(memoryview(data)[:length], dialect)) is None:
            break
        yield Rows(table, np.arange(done + 1, done + len(table) + 1))
        done, data = done + len(table), data[length:]
    yield from _rows_one_by_one(_lines(chain([data], blocks)), dialect, done)


def _regular_length(data: bytes, delimiter: str) -> int:
    """How many bytes are whole rows, or 0 if a quote is out of place: Arrow would silently join rows at it."""
    codes = np.frombuffer(data, np.uint8)
    quotes = np.flatnonzero(codes == QUOTE)
    length = data.rfind(b"\n") + 1
    while (count := int(np.searchsorted(quotes, length))) % 2:
        length = data.rfind(b"\n", 0, quotes[count - 1]) + 1
    opening, closing = quotes[0:count:2], quotes[1:count:2]
    may_adjoin = np.zeros(256, bool)
    may_adjoin[[ord(delimiter), QUOTE, LINE_FEED, RETURN]] = True
    return length if may_adjoin[codes[opening[opening > 0] - 1]].all() and may_adjoin[codes[closing + 1]].all() else 0


def _parse(data: memoryview, dialect: Dialect) -> pa.Table | None:
    try:
        return pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(column_names=dialect.names, block_size=len(data) + 1, use_threads=False),
            pyarrow.csv.ParseOptions(delimiter=dialect.delimiter, newlines_in_values=True, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(dialect.names, pa.large_string())),
        )
    except pa.ArrowInvalid:
        return None


def _lines(blocks: Iterator[bytes]) -> Iterator[str]:
    rest = b""
    for block in blocks:
        *lines, rest = (rest + block).splitlines(keepends=True) or [b""]
        yield from (line.decode(errors="surrogateescape") for line in lines)
        if len(rest) > limits.RECORD_BYTES:
            raise UserError(f"a row cannot be read: {limits.RECORD_TOO_LONG}.")
    if rest:
        yield rest.decode(errors="surrogateescape")


def _rows_one_by_one(lines: Iterator[str], dialect: Dialect, done: int) -> Iterator[Rows]:
    width = len(dialect.names)
    records = enumerate(_split_rows(lines, dialect), done + 1)
    while True:
        rows, positions, rejects, size = [], [], [], 0
        for position, cells in records:
            text = "".join(cells)
            size += len(text) + 8 * width
            if isinstance(cells, str):
                rejects.append((position, cells))
            elif not text.isascii() and UNDECODED.search(text):
                rejects.append((position, NOT_TEXT))
            elif len(cells) > width and any(cell.strip() for cell in cells[width:]):
                rejects.append((position, f"it has {len(cells)} cells, but the header has {width}"))
            elif text.strip():
                rows.append(cells[:width] + [""] * (width - len(cells)))
                positions.append(position)
            if size > BLOCK_BYTES:
                break
        if not size:
            return
        columns = list(zip(*rows, strict=True)) or [()] * width
        yield Rows(
            pa.table(list(map(to_strings, columns)), names=dialect.names), np.array(positions, np.int64), rejects
        )


def _split_rows(lines: Iterator[str], dialect: Dialect) -> Iterator[list[str] | str]:
    """Each row's cells, or what is wrong with it. A stray quote spoils one line, not all up to the next quote."""
    width = len(dialect.names)
    options: dict[str, Any] = {"delimiter": dialect.delimiter, "skipinitialspace": dialect.is_spaced, "strict": True}
    taken: list[str] = []
    put_back: deque[str] = deque()

    def take() -> Iterator[str]:
        while line := put_back.popleft() if put_back else next(lines, ""):
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(take(), **options):
                if len(taken) > 1 and _are_separate_rows(taken, dialect):
                    raise csv.Error
                yield "it is cut off" if _is_cut_off(cells, taken[-1], dialect) else cells
                taken.clear()
            return
        except csv.Error:
            yield _split_odd_line(taken[0], options, width)
            put_back.extendleft(reversed(taken[1:]))
            taken.clear()


def _is_cut_off(cells: list[str], line: str, dialect: Dialect) -> bool:
    if line.endswith(("\n", "\r")) or not "".join(cells).strip():
        return False
    # Past 19 letters come a fraction and a zone, which need not be there.
    return len(cells) < len(dialect.names) or len(cells[-1]) < min(dialect.last_cell_length, 19)


def _are_separate_rows(lines: list[str], dialect: Dialect) -> bool:
    """TSV is often written without quoting, and then one text may start with a quote and a later one end with one."""
    return dialect.delimiter == "\t" and all(line.count("\t") == len(dialect.names) - 1 for line in lines)


def _split_odd_line(line: str, options: dict[str, Any], width: int) -> list[str] | str:
    other_way = {"quoting": csv.QUOTE_NONE} if options["delimiter"] == "\t" else {"escapechar": "\\"}
    try:
        if len(cells := next(csv.reader([line], **options | other_way))) == width:
            return cells
    except csv.Error:
        pass
    return "a quotation mark is not closed, or is out of place"
