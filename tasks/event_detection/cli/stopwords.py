"""`apollo stopwords`: the original tool's command."""

from pathlib import Path
from typing import TextIO

import click

from event_detection.cli.input_options import input_options
from event_detection.escaping import printable


@click.command("stopwords")
@click.option("-i", "--input-file", metavar="FILE", required=True, help="The snippets, or - for standard input.")
@click.option(
    "-t", "--tfidf-threshold", default=0.1, show_default=True, help="A word that scores lower is a stop word."
)
@click.option("-o", "--output-file", type=click.File("w", encoding="utf-8"), help="Save the sorted list here.")
@click.option("-v", "--verbose", is_flag=True, help="Print each word's score too.")
@input_options
def command(
    input_file: str,
    tfidf_threshold: float,
    output_file: TextIO | None,
    verbose: bool,
    input_overrides: dict[str, object],
) -> None:
    """List the words with low tf-idf scores, as the original Apollo does.

    Example: apollo stopwords -t 0.11 -i snippets.json -o stopwords.txt
    """
    from event_detection.database import connect
    from event_detection.original.reading import read_in_order
    from event_detection.original.stop_words import low_scoring_words
    from event_detection.settings.load import load_settings

    if output_file and input_file != "-" and Path(output_file.name).resolve() == Path(input_file).resolve():
        raise click.UsageError(f"{input_file} is the input, so it cannot be the output too.")
    with connect() as db:
        texts = read_in_order(db, input_file, load_settings(input=input_overrides).input, require_time=False)["content"]
    scores = low_scoring_words(texts, tfidf_threshold)
    click.echo(printable("".join(f"{word}: {scores[word]}\n" if verbose else f"{word}\n" for word in scores)), nl=False)
    if output_file:
        output_file.write("".join(f"{word}\n" for word in sorted(scores)))
