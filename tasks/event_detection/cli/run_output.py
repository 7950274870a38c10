"""What `apollo run` shows while it works, and when it is done."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from event_detection.pipeline.publish import Publication
from event_detection.pipeline.track import OnProgress


@contextmanager
def progress_bar() -> Iterator[OnProgress | None]:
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


def show_outcome(store: Path, publication: Publication) -> None:
    done = publication.progress
    known = done.records - done.new_snippets - done.skipped - done.rejected
    click.echo(
        f"Read {done.records:,} records: {done.new_snippets:,} new, {known:,} already stored, "
        f"{done.skipped:,} skipped, {done.rejected:,} rejected.",
        err=True,
    )
    if publication.waiting:
        click.echo(
            f"{publication.waiting:,} snippets are dated later than this run reaches; --until takes them in.", err=True
        )
    if publication.silence:
        click.echo(f"No events. {publication.silence}", err=True)
    click.echo(f"{publication.events:,} events. The store is {store}.")
