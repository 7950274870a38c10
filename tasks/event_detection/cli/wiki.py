"""`apollo wiki`."""

from pathlib import Path

import click

from event_detection.cli.options import store_option
from event_detection.store.names import LEXICON

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group("wiki")
def command() -> None:
    """Manage the Wikipedia lexicon of the segments detector."""


@command.command("import")
@click.argument("titles", nargs=-1, required=True, type=FILE)
@click.option("--articles", type=FILE, help="A pages-articles.xml.bz2 dump to count anchor probabilities in.")
@click.option("--anchors", type=FILE, help="Anchor probabilities as TSV: a phrase, then a number from 0 to 1.")
@store_option
def import_(titles: tuple[Path, ...], articles: Path | None, anchors: Path | None, store: Path) -> None:
    """Build the store's lexicon from lists of titles, in place of any earlier one.

    \b
    Example:
      apollo wiki import enwiki-latest-all-titles-in-ns0.gz
    """
    from rich.console import Console
    from rich.text import Text

    from event_detection.database import connect
    from event_detection.escaping import printable
    from event_detection.wiki.build import import_lexicon

    folder = store / LEXICON
    with connect() as db, Console(stderr=True).status("Reading") as status:
        imported = import_lexicon(
            db, folder, titles, articles, anchors, lambda message: status.update(Text(printable(message)))
        )
    click.echo(f"The lexicon in {folder} has {imported.titles:,} titles and {imported.anchors:,} anchor probabilities.")
