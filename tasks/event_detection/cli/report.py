"""`apollo report`: the store as one HTML page."""

from datetime import datetime
from pathlib import Path

import click

from event_detection.cli.options import store_option
from event_detection.cli.span_options import from_option, to_option


@click.command("report")
@store_option
@from_option
@to_option
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write, or - for standard output.  [default: STORE/report.html]",
)
@click.option("--open", "show", is_flag=True, help="Open the page in a browser.")
def command(store: Path, start: datetime | None, end: datetime | None, output: Path | None, show: bool) -> None:
    """Write one HTML page that shows the events, and needs no server or network.

    Example: apollo report --from 2024-03-01 --to 2024-04-01 -o march.html
    """
    from event_detection.cli.destination import destination
    from event_detection.explore.events import span_of
    from event_detection.report.contents import read_contents
    from event_detection.report.page import render
    from event_detection.store.names import REPORT

    contents = read_contents(store, *span_of(start, end))
    output = output or store / REPORT
    with destination(store, output) as out:
        out.write(render(contents))
    listed, total = len(contents.events), contents.total_events
    if not contents.volume:
        click.echo("The store has no tracked snippets in this span, so the page is empty.", err=True)
    elif listed < total:
        click.echo(f"The page lists the top {listed:,} of {total:,} events; --from and --to narrow it.", err=True)
    if output != Path("-"):
        click.echo(output)
        if show:
            click.launch(output.resolve().as_uri())
