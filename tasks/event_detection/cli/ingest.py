"""`apollo ingest`: only the first stage."""

from pathlib import Path

import click

from event_detection.cli.input_options import input_options
from event_detection.cli.options import config_option, store_option


@click.command("ingest")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@store_option
@config_option
@input_options
def command(inputs: tuple[str, ...], store: Path, config: Path | None, input_overrides: dict[str, object]) -> None:
    """Add files to the store, for the next run to find events in and publish.

    Example: apollo ingest tweets.csv --text-field tweet
    """
    from event_detection.database import connect
    from event_detection.ingest.sources import require_files
    from event_detection.pipeline.ingest import ingest, reading_summary
    from event_detection.settings.load import load_settings
    from event_detection.store.manifest import read_manifest

    settings = load_settings(config, input=input_overrides)
    with connect(settings.resources) as db:
        ingest(db, store, require_files(inputs), settings)
    click.echo(f"Since the last run: {reading_summary(read_manifest(store).progress)}", err=True)
