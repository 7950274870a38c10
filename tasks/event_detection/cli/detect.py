"""`apollo detect`: the original tool's command."""

from pathlib import Path

import click

from event_detection.cli.input_options import input_options

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("detect")
@click.option("-c", "--config", type=FILE, required=True, help="Settings (TOML).")
@click.option("-s", "--stopwords-file", type=FILE, required=True, help="Words to ignore, one a line.")
@click.option("-i", "--input-file", metavar="FILE", required=True, help="The snippets, or - for standard input.")
@input_options
def command(config: Path, stopwords_file: Path, input_file: str, input_overrides: dict[str, object]) -> None:
    """Print a timeline of word-pair boxes, as the original Apollo does.

    Example: apollo detect -c config.toml -s stopwords.txt -i snippets.json
    """
    from event_detection.corpus import Snippet
    from event_detection.database import connect
    from event_detection.original.printing import format_window
    from event_detection.original.reading import read_in_order
    from event_detection.original.timeline import box_timeline
    from event_detection.settings.load import load_settings, read_stop_words

    settings, stop_words = load_settings(config, input=input_overrides), read_stop_words(stopwords_file)
    with connect(settings.resources) as db:
        records = read_in_order(db, input_file, settings.input, require_time=True)
        snippets = list(map(Snippet, records["content"].to_pylist(), records["timestamp"].to_pylist()))
        for window in box_timeline(db, snippets, settings, stop_words):
            click.echo(format_window(window), nl=False)
