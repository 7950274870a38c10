"""Sends a query's result to the terminal or to a file."""

from pathlib import Path

import click
from duckdb import DuckDBPyRelation

from event_detection.cli.destination import destination
from event_detection.cli.tables import screen_width, table_lines
from event_detection.escaping import printable
from event_detection.explore.formats import WRITERS, as_text, number_columns

PLAN_COLUMNS = ["explain_key", "explain_value"]


def write_result(result: DuckDBPyRelation, kind: str, store: Path, output: Path | None = None) -> None:
    with destination(store, output) as out:
        if kind != "table":
            WRITERS[kind](result, out)
        elif result.columns == PLAN_COLUMNS:
            out.writelines(printable(plan).encode() for _, plan in result.fetchall())
        else:
            width = None if output else screen_width()
            for text in table_lines(result.columns, as_text(result), number_columns(result), width):
                out.write(f"{text if width else click.unstyle(text)}\n".encode())
