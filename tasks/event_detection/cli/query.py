"""`apollo query`: SQL over the store."""

from pathlib import Path

import click

from event_detection.cli.options import store_option


@click.command("query")
@click.argument("sql")
@store_option
def command(sql: str, store: Path) -> None:
    """Run SQL over the store's views."""
    from event_detection.store.views import open_views

    with open_views(store) as db:
        db.connection.sql(sql).show(max_width=200, max_rows=100)
