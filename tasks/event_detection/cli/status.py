"""`apollo status`: the state of a store."""

from pathlib import Path

import click

from event_detection.cli.options import store_option


@click.command("status")
@store_option
@click.option("--format", "style", type=click.Choice(["text", "json"]), default="text", show_default=True)
def command(store: Path, style: str) -> None:
    """Show what the store holds, its last runs, rejects and disk use.

    Example: apollo status --format json
    """
    from event_detection.cli.status_output import as_json, as_text
    from event_detection.store.status import read_status

    status = read_status(store)
    click.echo(as_json(status) if style == "json" else as_text(status))
