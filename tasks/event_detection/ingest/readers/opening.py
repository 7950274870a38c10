"""Tells the kind of a file from its content, and hands it to its reader."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from io import BufferedReader, RawIOBase
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import pyarrow as pa

from event_detection.errors import UserError
from event_detection.ingest.chunks import Chunk, Rows
from event_detection.ingest.mapping import Mapper
from event_detection.ingest.readers.delimited import read_delimited
from event_detection.ingest.readers.json_files import PREAMBLE, read_json
from event_detection.ingest.readers.streams import Blocks, in_utf8
from event_detection.ingest.readers.typed_tables import read_parquet, read_table
from event_detection.ingest.readers.workbooks import read_workbook
from event_detection.ingest.readers.xml_files import read_xml
from event_detection.ingest.sources import STANDARD_INPUT

# Their readers jump about, so they need a plain file.
SEEKING_READERS = {b"PAR1": read_parquet, b"PK\x03\x04": read_workbook, b"\xd0\xcf\x11\xe0": read_workbook}
# The second form is JSON Lines whose first line is damaged.
JSON_START = re.compile(r'\s*(\{|\[\s*([]\[{"\d]|null|$))|[^\n]*\n\s*\{\s*"')
JSON_NAME = re.compile(r"\.(nd)?jsonl?(\.\w{2,4})?$(?<!\.[ct]sv)", re.IGNORECASE)
XML_START = re.compile(r"\s*<[?!a-zA-Z]")
ARCHIVE_CUT_OFF = "the compressed file is cut off here"


def read_source(source: Path | pa.Table, mapper: Mapper, encoding: str) -> Iterator[Chunk]:
    if not isinstance(source, Path):
        yield from read_table(source, mapper)
        return
    try:
        with ExitStack() as stack:
            file: BufferedReader
            if source == STANDARD_INPUT:
                # Tests and notebooks replace standard input by streams that cannot peek.
                file = BufferedReader(cast(RawIOBase, sys.stdin.buffer))
                stack.callback(file.detach)
            else:
                file = stack.enter_context(source.open("rb"))
            yield from _read_file(source, Blocks(file), mapper, encoding)
    except OSError as error:
        raise UserError(f"{error.strerror or error}.") from error


def _read_file(path: Path, file: Blocks, mapper: Mapper, encoding: str) -> Iterator[Chunk]:
    rest = iter(file)
    head = next(rest, b"")
    blocks = chain([head], rest)
    if read := SEEKING_READERS.get(head[:4]):
        if path != STANDARD_INPUT and path.is_file() and not file.is_packed:
            yield from read(path, mapper)
            return
        with TemporaryDirectory(prefix="apollo-") as folder:
            with Path(folder, "input").open("wb") as copy:
                copy.writelines(blocks)
            yield from read(Path(folder, "input"), mapper)
        return

    chunk, last_position = None, 0
    for chunk in _read_text(path, head, blocks, mapper, encoding):
        last_position = max([last_position, *chunk.rows.positions[-1:], *(each for each, _ in chunk.rows.rejects)])
        yield chunk
    if file.is_cut_off:
        if not chunk:
            raise UserError("the compressed file is cut off before its first record.")
        nothing = Rows(chunk.rows.table[:0], chunk.rows.positions[:0], [(int(last_position) + 1, ARCHIVE_CUT_OFF)])
        yield replace(chunk, rows=nothing)


def _read_text(path: Path, head: bytes, blocks: Iterator[bytes], mapper: Mapper, encoding: str) -> Iterator[Chunk]:
    start = head[:20_000].decode(json.detect_encoding(head), errors="replace")
    if XML_START.match(start):
        return read_xml(blocks, mapper)
    if JSON_START.match(re.sub(PREAMBLE, "", start)) or (head and JSON_NAME.search(path.name)):
        return read_json(in_utf8(blocks, encoding), mapper)
    return read_delimited(in_utf8(blocks, encoding), mapper)
