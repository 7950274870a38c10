"""`apollo query`: SQL over the store."""

import sys
from pathlib import Path

import click

from event_detection.cli.options import store_option

FORMATS = ("table", "csv", "json", "parquet")


# SQL may start with a comment, which looks like an option.
@click.command("query", context_settings={"ignore_unknown_options": True})
@click.argument("sql")
@store_option
@click.option(
    "--format",
    "kind",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="[default: the ending of the output file, or else table]",
)
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
def command(sql: str, store: Path, kind: str | None, output: Path | None) -> None:
    """Run SQL over the store's views. With - as SQL, read it from standard input.

    \b
    Examples:
      apollo query "SELECT headline, snippets FROM events ORDER BY score DESC LIMIT 5"
      apollo query "FROM events" -o events.csv
      apollo query "SHOW TABLES"
    """
    from event_detection.cli.interrupts import interruptible
    from event_detection.cli.results import write_result
    from event_detection.explore.sql import run_query, sql_mistakes
    from event_detection.store.views import open_views

    ending = output.suffix[1:].lower() if output else ""
    if output and not kind and ending not in (*FORMATS, "txt", ""):
        raise click.UsageError(f"{output} does not end in .csv, .json or .parquet. Rename it, or give --format.")
    kind = kind or (ending if ending in FORMATS else "table")
    if kind == "parquet" and not output:
        raise click.UsageError("Parquet needs a file: add -o result.parquet.")
    with open_views(store) as db, sql_mistakes(), interruptible(db):
        write_result(run_query(db, sys.stdin.read() if sql == "-" else sql), kind, store, output)
