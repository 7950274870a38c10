"""Writes a query's result as CSV, JSON or Parquet, a few rows at a time."""

import csv
import io
import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import BinaryIO

from duckdb import DuckDBPyRelation

from event_detection.escaping import CONTROLS, printable, spreadsheet_text

ROWS_AT_ONCE = 10_000
NUMBER_TYPES = re.compile(r"u?(tiny|small|big|huge)int|u?integer|float|double|decimal")

TextRows = list[tuple[str, ...]]


def number_columns(result: DuckDBPyRelation) -> list[bool]:
    return [bool(NUMBER_TYPES.fullmatch(kind.id)) for kind in result.types]


def as_text(result: DuckDBPyRelation) -> Iterator[TextRows]:
    """DuckDB spells the values, so that times are in its zone, UTC, and never the host's. NULL is empty."""
    return _chunks(result, [f"coalesce(CAST(#{n} AS VARCHAR), '')" for n, _ in enumerate(result.columns, 1)])


def write_csv(result: DuckDBPyRelation, out: BinaryIO) -> None:
    is_number = number_columns(result)
    chunks = as_text(result)
    header = [tuple(map(_cell, result.columns))]
    for rows in chunks:
        columns = zip(*rows, strict=True)
        cells = (column if number else map(_cell, column) for column, number in zip(columns, is_number, strict=False))
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([*header, *zip(*cells, strict=True)])
        out.write(text.getvalue().encode())
        header = []


def write_json(result: DuckDBPyRelation, out: BinaryIO) -> None:
    """An array with an object a line."""
    values = [_json_value(f"#{n}", kind.id) for n, kind in enumerate(result.types, 1)]
    keys = [json.dumps(name, ensure_ascii=False) + ": " for name in _distinct(result.columns)]
    opening = "["
    for rows in _chunks(result, [f"coalesce(CAST(to_json({value}) AS VARCHAR), 'null')" for value in values]):
        objects = ",".join("\n{" + ", ".join(map(str.__add__, keys, row)) + "}" for row in rows)
        out.write((opening + re.sub(CONTROLS, lambda match: f"\\u{ord(match[0]):04x}", objects)).encode())
        opening = ","
    out.write(b"\n]\n")


def write_parquet(result: DuckDBPyRelation, out: BinaryIO) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    names = _distinct(result.columns)
    batches = result.to_arrow_reader(10 * ROWS_AT_ONCE)
    schema = pa.schema(field.with_name(name) for field, name in zip(batches.schema, names, strict=True))
    with pq.ParquetWriter(out, schema) as writer:
        for batch in batches:
            writer.write_batch(batch.rename_columns(names))


WRITERS = {"csv": write_csv, "json": write_json, "parquet": write_parquet}


def _chunks(result: DuckDBPyRelation, expressions: list[str]) -> Iterator[TextRows]:
    """Only the first can be empty. Of a relation's readers, only the Arrow one does not hold the whole result."""
    batches = result.project(", ".join(expressions)).to_arrow_reader(ROWS_AT_ONCE)
    rows = chain.from_iterable(zip(*(column.to_pylist() for column in batch.columns), strict=True) for batch in batches)
    yield list(islice(rows, ROWS_AT_ONCE))
    while chunk := list(islice(rows, ROWS_AT_ONCE)):
        yield chunk


def _cell(text: str) -> str:
    return spreadsheet_text(text if text.isprintable() else printable(text))


def _json_value(column: str, kind: str) -> str:
    if kind == "timestamp with time zone":
        return f"replace(replace(CAST({column} AS VARCHAR), ' ', 'T'), '+00', 'Z')"
    # JSON has no NaN or infinity.
    return f"if(isfinite({column}), {column}, NULL)" if kind in ("float", "double") else column


def _distinct(names: list[str]) -> list[str]:
    """A join can give two columns one name, and a reader would keep only one of them."""
    distinct: list[str] = []
    for name in names:
        while name in distinct:
            name += "_1"
        distinct.append(name)
    return distinct
