"""`apollo run`: the whole pipeline."""

from datetime import datetime
from pathlib import Path

import click

from event_detection.cli.input_options import input_options
from event_detection.cli.options import MOMENT, config_option, store_option


@click.command("run")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@store_option
@config_option
@click.option("--window", metavar="LENGTH", help="The size of a window, such as 15m, 1h or 1d.  [default: 1h]")
@click.option("--detector", type=click.Choice(["stories", "pairs", "segments"]), help="[default: stories]")
@click.option(
    "--stopwords", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Words to ignore, one a line."
)
@click.option(
    "--until", type=MOMENT, help="Track to the end of the window of this time; a store never goes back.  [default: now]"
)
@input_options
def command(
    inputs: tuple[str, ...],
    store: Path,
    config: Path | None,
    until: datetime | None,
    input_overrides: dict[str, object],
    **overrides: object,
) -> None:
    """Read files, folders or globs, and find the events in them.

    Example: apollo run posts.csv --window 6h
    """
    from event_detection.cli.run_output import progress_bar, show_outcome
    from event_detection.ingest.sources import require_files
    from event_detection.pipeline.run import run
    from event_detection.settings.load import load_settings

    settings = load_settings(config, input=input_overrides, **overrides)
    with progress_bar() as on_progress:
        publication = run(store, require_files(inputs), settings, until, on_progress)
    show_outcome(store, publication)
