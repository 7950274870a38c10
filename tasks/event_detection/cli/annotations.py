"""`apollo annotations`: export events to brat, and compare what annotators made of them."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from event_detection.cli.options import config_option, store_option
from event_detection.errors import UserError
from event_detection.escaping import printable, spreadsheet_text

if TYPE_CHECKING:
    from event_detection.annotations import Comparison, Disagreements

COMPARISON_OPTIONS = (
    click.argument("folder", metavar="DIR", type=click.Path(path_type=Path)),
    click.option(
        "--match",
        type=click.Choice(["exact", "partial"], case_sensitive=False),
        help="The same offsets, or overlapping spans with similar text. [default: exact; partial with --threshold]",
    ),
    click.option(
        "--threshold", type=float, help="The similarity in percent that partial matches exceed. [default: 75]"
    ),
    click.option("--gold", metavar="NAME", help="The annotator who is right. [default: each in turn]"),
    click.option("--annotator", "annotators", metavar="NAME", multiple=True, help="Only these. May be repeated."),
    click.option("--skip-faulty", is_flag=True, help="Leave out documents with faults, instead of stopping."),
)


def comparison_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(COMPARISON_OPTIONS):
        function = option(function)
    return function


def given(options: dict[str, Any]) -> dict[str, Any]:
    implied = {} if options["threshold"] is None else {"match": "partial"}
    return implied | {name: value for name, value in options.items() if value is not None}


@click.group("annotations")
def command() -> None:
    """Export events for annotation in brat, and measure how far annotators agree."""


@command.command()
@comparison_options
@click.option(
    "--format",
    "kind",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    show_default=True,
)
def compare(kind: str, **options: Any) -> None:
    """Precision, recall and F1 between annotators. DIR holds a folder of .ann and .txt files for each.

    Example: apollo annotations compare protests --match partial
    """
    from event_detection import annotations

    comparison = annotations.compare(**given(options))
    if kind == "json":
        click.echo(as_json(comparison))
    else:
        (show_csv if kind == "csv" else show_table)(comparison)
    show_caveats(comparison)


@command.command()
@comparison_options
@click.option(
    "--format",
    "kind",
    type=click.Choice(["text", "html", "json"], case_sensitive=False),
    help="[default: the ending of the output file, or else text]",
)
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
def disagreements(kind: str | None, output: Path | None, **options: Any) -> None:
    """List the annotations that some annotator has no match for, in context.

    Example: apollo annotations disagreements protests -o disagreements.html
    """
    from event_detection.annotations import find_disagreements
    from event_detection.annotations.presentation import disagreements_page, disagreements_text
    from event_detection.cli.destination import destination

    result = find_disagreements(**given(options))
    kind = kind or (output.suffix[1:].lower() if output else "")
    if kind == "json":
        text = as_json(result)
    else:
        text = disagreements_page(result) if kind in ("html", "htm") else "\n".join(disagreements_text(result))
    with destination(Path(), output) as file:
        file.write(f"{printable(text)}\n".encode(errors="replace"))
    show_caveats(result)
    click.echo(f"Disagreements: {len(result.items):,}.", err=True)


@command.command("json")
@click.argument("path", type=click.Path(exists=True, path_type=Path))
def to_json(path: Path) -> None:
    """Convert an .ann file to JSON, or all those under a folder to a JSON array. Faults make the exit status 1.

    Example: apollo annotations json protests/maria/march.ann
    """
    from event_detection.annotations import read_document
    from event_detection.annotations.project import annotation_files

    paths = (
        sorted(annotation_files(path).values())
        if path.is_dir()
        else [path.with_suffix(".ann") if path.suffix == ".txt" else path]
    )
    if not paths:
        raise UserError(f"There is no .ann file under {path}.")
    documents = [read_document(each) for each in paths]
    click.echo(as_json(documents if path.is_dir() else documents[0]))
    problems = [problem for document in documents for problem in document.problems]
    for problem in problems:
        click.echo(printable(str(problem)), err=True)
    if any(problem.fatal for problem in problems):
        raise SystemExit(1)


@command.command()
@click.argument("event_ids", metavar="[EVENT_ID...]", nargs=-1)
@store_option
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default="annotations",
    show_default=True,
    help="The project's folder.",
)
@click.option(
    "--top",
    type=click.IntRange(1, 10**9),
    default=10,
    show_default=True,
    help="Without ids: how many of the best events.",
)
@click.option(
    "--snippets", type=click.IntRange(0, 10**9), default=100, show_default=True, help="The most for an event; 0 is all."
)
@click.option(
    "--annotator",
    "annotators",
    metavar="NAME",
    multiple=True,
    default=("annotator1", "annotator2"),
    show_default=True,
    help="Who gets a folder. May be repeated.",
)
@click.option("--labels", type=click.Path(exists=True, dir_okay=False), help="An annotation.conf with your own labels.")
@click.option("--places", is_flag=True, help="Add the geoparser as one more annotator.")
@click.option("--verbatim", is_flag=True, help="Keep emoji and line breaks. brat itself miscounts past an emoji.")
@config_option
def export(store: Path, output: Path, places: bool, config: Path | None, **choices: Any) -> None:
    """Write events' snippets as a brat project. Files that the project already has are kept.

    Example: apollo annotations export --top 5 --annotator maria --annotator li --places -o protests
    """
    from event_detection.annotations.export import ExportChoices, export_events
    from event_detection.settings.load import load_settings

    place_settings = load_settings(config).places if places else None
    for each in export_events(store, output, ExportChoices(places=place_settings, **choices)):
        outcome = "kept as it was" if each.existed else f"{each.snippets:,} of {each.available:,} distinct snippets"
        click.echo(f"{each.event_id}: {outcome}")
    click.echo(printable(f"The project is {click.format_filename(output)}."), err=True)


def show_table(comparison: "Comparison") -> None:
    from event_detection.annotations.presentation import SCORE_COLUMNS, score_rows
    from event_detection.cli.tables import screen_width, table_lines

    rows = [
        [f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row]
        for row in score_rows(comparison, with_pairs=len(comparison.by_gold) == 1)
    ]
    is_number = [place >= SCORE_COLUMNS.index("precision") for place in range(len(SCORE_COLUMNS))]
    click.echo("".join(table_lines(SCORE_COLUMNS, [rows], is_number, screen_width())))
    matching = "exact matching" if comparison.threshold is None else f"partial matching above {comparison.threshold:g}%"
    click.echo(f"Documents: {comparison.documents:,}; annotators: {len(comparison.annotators)}; {matching}.", err=True)
    if not rows:
        click.echo("Nobody has annotated anything yet.", err=True)


def show_csv(comparison: "Comparison") -> None:
    import csv
    import sys

    from event_detection.annotations.presentation import SCORE_COLUMNS, score_rows

    writer = csv.writer(sys.stdout, lineterminator="\n")
    for row in (SCORE_COLUMNS, *score_rows(comparison, with_pairs=True)):
        writer.writerow([spreadsheet_text(printable(cell)) if isinstance(cell, str) else cell for cell in row])


def as_json(result: object) -> str:
    import json

    from msgspec import to_builtins

    return json.dumps(to_builtins(result), indent=2)


def show_caveats(result: "Comparison | Disagreements") -> None:
    from event_detection.annotations.presentation import caveats

    for caveat in caveats(result):
        click.echo(printable(caveat), err=True)
