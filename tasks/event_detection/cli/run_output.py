"""What `apollo run` shows while it works, and when it is done."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from event_detection.cli.event_output import print_events
from event_detection.escaping import printable
from event_detection.pipeline.ingest import reading_summary
from event_detection.store.names import DATABASE, FEED, REPORT, TIMELINES

if TYPE_CHECKING:
    from event_detection.pipeline.publish import Publication
    from event_detection.pipeline.track import OnProgress


@contextmanager
def progress_bar() -> Iterator["OnProgress | None"]:
    """Only a terminal gets one."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Reading", total=None)
        yield lambda done, total: bar.update(
            task, completed=done, total=total, description="Finding events" if done < total else "Publishing"
        )


def show_outcome(store: Path, publication: "Publication") -> None:
    done = publication.progress
    click.echo(reading_summary(done), err=True)
    if publication.waiting:
        click.echo(
            f"Snippets dated after now or --until, which wait for a later run: {publication.waiting:,}.", err=True
        )
    if publication.silence:
        click.echo(f"No events. {publication.silence}", err=True)
    elif publication.until is None:
        click.echo("No events, since there is no snippet to track yet. Check the input and its dates.", err=True)
    elif done.tracked_from is None:
        click.echo("Nothing new to track, so the events are as before. `apollo events` lists them.", err=True)
    else:
        _show_events(publication)
    outputs = {"Report": REPORT, "Feed": FEED, "Timelines": TIMELINES, "Database": DATABASE}
    click.echo("".join(f"\n{title:<11}{printable(str(store / name))}" for title, name in outputs.items()))


def _show_events(publication: "Publication") -> None:
    count, top = publication.events, publication.top
    heading = f"\n{count:,} event{'s' * (count != 1)} in this run"
    click.echo(f"{heading}; the top {len(top)}:" if count > len(top) else heading + (":" if top else "."))
    if top:
        print_events(top)
