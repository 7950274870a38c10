"""`apollo places`: the geoparser."""

from datetime import datetime
from pathlib import Path
from typing import TextIO

import click

from event_detection.cli.options import config_option, store_option
from event_detection.cli.span_options import from_option, to_option
from event_detection.escaping import printable


@click.group("places")
def command() -> None:
    """Find and look up place names, and export the places of events."""


@command.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.option("--together", is_flag=True, help="Re-rank the names as if they stood in one text.")
@click.option("--details", is_flag=True, help="Add each place's country, coordinates and confidence.")
@config_option
def rank(names: tuple[str, ...], together: bool, details: bool, config: Path | None) -> None:
    """List the places that each name could mean, with their GeoNames ids, likeliest first.

    Example: apollo places rank Tucson London Rhine
    """
    from event_detection.places.geoparser import rank_names
    from event_detection.settings.load import load_settings

    names = tuple(map(click.format_filename, names))
    blocks = []
    for name, places in zip(names, rank_names(names, load_settings(config).places, together), strict=True):
        lines = [name]
        for place in places.to_pylist():
            facts = f"  {place['country'] or '--'} {place['lat']:.2f} {place['lon']:.2f} {place['confidence']:.0%}"
            lines.append(f"{place['name']}: {place['geonameid'] or '-'}{facts if details else ''}")
        blocks.append("\n".join(lines))
        if not len(places):
            click.echo(printable(f"No place is called {name!r}. `apollo places import` adds more places."), err=True)
    click.echo(printable("\n\n".join(blocks)))


@command.command()
@click.argument("file", metavar="FILE.jsonl", type=click.File(encoding="utf-8-sig"))
@click.option("--given-spans", is_flag=True, help="Resolve the `toponyms` that each line lists, and find no others.")
@click.option("--indirect", is_flag=True, help="Also list demonyms (Texans) and names inside hashtags (#PrayForBali).")
@config_option
def find(file: TextIO, given_spans: bool, indirect: bool, config: Path | None) -> None:
    """Print each JSON line with the `toponyms` of its `text`. With - as the file, read standard input.

    Example: echo '{"text": "Floods in Paris, Texas"}' | apollo places find -
    """
    from event_detection.places.jsonl import geoparse_lines
    from event_detection.places.recognition.mentions import Wording
    from event_detection.settings.load import load_settings

    wordings = list(Wording) if indirect else [Wording.NAME]
    for lines in geoparse_lines(
        file, getattr(file, "name", "<stdin>"), load_settings(config).places, given_spans, wordings
    ):
        click.echo(lines, nl=False)


@command.command("import")
@click.argument(
    "dumps", metavar="DUMP...", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@config_option
def import_(dumps: tuple[Path, ...], config: Path | None) -> None:
    """Add GeoNames' dump files, zipped or not, to the gazetteer.

    Example: apollo places import NL.zip no-country.zip
    """
    from event_detection.places.gazetteer.dumps import import_dump
    from event_detection.places.gazetteer.folders import imports_folder
    from event_detection.places.gazetteer.lookup import open_gazetteer
    from event_detection.settings.load import load_settings

    settings = load_settings(config).places
    for dump in dumps:
        count = import_dump(dump, settings)
        outcome = "passed over, as the gazetteer needs no code tables" if count is None else f"{count:,} places"
        click.echo(printable(f"{click.format_filename(dump)}: {outcome}"), err=True)
    total = len(open_gazetteer(settings).geonameid)
    click.echo(printable(f"The gazetteer has {total:,} places. Imports are kept in {imports_folder(settings)}."))


@command.command()
@store_option
@from_option
@to_option
@click.option("--main-only", is_flag=True, help="Leave out all but the main place of each event.")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
def export(store: Path, start: datetime | None, end: datetime | None, main_only: bool, output: Path | None) -> None:
    """Write the places of the store's events as GeoJSON points.

    Example: apollo places export -o events.geojson
    """
    from event_detection.cli.destination import destination
    from event_detection.places.geojson import write_geojson
    from event_detection.store.views import open_views

    with open_views(store) as db, destination(store, output) as file:
        write_geojson(db, file, start, end, main_only)
