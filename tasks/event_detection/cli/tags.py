"""`apollo tags`: rules from words to tags."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from event_detection.cli.input_options import input_options
from event_detection.cli.options import config_option
from event_detection.escaping import printable

if TYPE_CHECKING:
    from event_detection.tags.prediction import Method, PredictedTag, Reason

SHARE = click.FloatRange(0, 1)
POSITIVE = click.IntRange(1, 1_000_000_000)
MEASURES = ("strength", "support", "confidence", "lift", "leverage", "conviction")
RULES_IN_A_TABLE = 50

model_argument = click.argument("model", type=click.Path(path_type=Path))


@click.group("tags")
def command() -> None:
    """Learn which words lead to which tags, and tag new texts."""


@command.command()
@click.argument("inputs", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The model to write."
)
@click.option("--min-count", type=POSITIVE, help="The texts that must back a rule. [default: grows with the input]")
@click.option("--min-support", type=SHARE, help="The same as a share of the texts.")
@click.option("--min-confidence", type=SHARE, help="The least confidence of a rule. [default: 0.04]")
@click.option("--max-words", type=POSITIVE, help="The most words in a rule. [default: up to 3]")
@config_option
@input_options
def learn(
    inputs: tuple[str, ...], output: Path, config: Path | None, input_overrides: dict[str, Any], **limits: Any
) -> None:
    """Learn rules from texts that have a tags field or hashtags.

    Example: apollo tags learn Posts.xml -o travel.parquet
    """
    from event_detection import tags
    from event_detection.settings.load import load_settings

    tags.TagModel.check_target(output)
    given = tags.RuleLimits(**{name: value for name, value in limits.items() if value is not None})
    model = tags.learn(inputs, given, load_settings(config, input=input_overrides))
    model.save(output)
    summary = model.summary
    if summary.untagged or summary.rejected:
        click.echo(
            f"Left out {summary.untagged:,} texts without tags and {summary.rejected:,} unreadable records.", err=True
        )
    validation = (
        "too few to validate" if summary.weighing.f1 is None else f"validation micro-F1 {summary.weighing.f1:.2f}"
    )
    click.echo(
        f"Learned {len(model.rules):,} rules for {len(summary.tags):,} tags from {summary.texts:,} texts "
        f"({validation}). The model is {printable(click.format_filename(output))}."
    )


@command.command()
@model_argument
@click.option(
    "--tag", "tags", multiple=True, metavar="TAG", help="Only rules for this tag. Repeat it for any of several."
)
@click.option("--word", "words", multiple=True, metavar="WORD", help="Only rules with this word, in any inflection.")
@click.option("--min-words", type=POSITIVE, default=1, help="Only rules of at least so many words.")
@click.option("--min-count", type=POSITIVE, default=1, help="Only rules that so many texts back.")
@click.option("--min-support", type=SHARE, default=0, help="Only rules with at least this support.")
@click.option("--min-confidence", type=SHARE, default=0, help="Only rules with at least this confidence.")
@click.option("--min-lift", type=click.FloatRange(0), default=0, help="Only rules with at least this lift.")
@click.option("--sort", type=click.Choice(MEASURES), default="strength", show_default=True, help="Highest first.")
@click.option("--top", type=POSITIVE, help=f"How many rules. [default: {RULES_IN_A_TABLE} in a table, otherwise all]")
@click.option("--format", "kind", type=click.Choice(["table", "csv", "json"]), default="table", show_default=True)
def rules(model: Path, kind: str, top: int | None, **filters: Any) -> None:
    """List a model's rules.

    Example: apollo tags rules travel.parquet --word passport --min-confidence 0.3
    """
    from event_detection.cli.results import write_result
    from event_detection.database import connect
    from event_detection.tags import TagModel, list_rules

    found = list_rules(TagModel.load(model), **filters)
    shown = found.slice(0, top or (RULES_IN_A_TABLE if kind == "table" else None))
    with connect() as db:
        printed = db.table("tags/readable_rules", rules=shown) if kind == "table" else shown
        write_result(db.connection.from_arrow(printed), kind, Path())
    if len(shown) < len(found) and not top:
        click.echo(f"These are the first {len(shown)} of {len(found):,} rules; --top shows more.", err=True)


@command.command()
@model_argument
@click.argument("words", metavar="[TEXT]", nargs=-1)
@click.option("--input", "source", metavar="FILE", help="Tag every row of this file instead.")
@click.option(
    "--method",
    type=click.Choice(["weighed", "plain"]),
    default="weighed",
    show_default=True,
    help="Weigh all the evidence, or take each tag that one word implies with a confidence above 50%.",
)
@click.option("--threshold", type=SHARE, help="The confidence that a tag must exceed. [default: the model's own]")
@click.option("--explain", is_flag=True, help="With --input, add each tag's confidence and rules to the JSON.")
@click.option("--format", "kind", type=click.Choice(["text", "json"]), help="[default: text, but json with --input]")
@config_option
@input_options
def predict(
    model: Path,
    words: tuple[str, ...],
    source: str | None,
    method: "Method",
    threshold: float | None,
    explain: bool,
    kind: str | None,
    config: Path | None,
    input_overrides: dict[str, Any],
) -> None:
    """Tag a text, and show the rules behind each tag.

    Example: apollo tags predict travel.parquet "Do I need a visa to change planes in Doha?"
    """
    from msgspec import to_builtins

    from event_detection.tags import Tagger, TagModel

    if bool(words) == (source is not None):
        raise click.UsageError("Give either a text or --input FILE.")
    tagger = Tagger(TagModel.load(model), method, threshold)
    texts = [click.format_filename(" ".join(words))] if source is None else read_rows(source, config, input_overrides)
    kind = kind or ("text" if words else "json")
    explain = explain or kind == "text" or bool(words)
    for text, tags in zip(texts, tagger.predict(texts, explain), strict=True):
        if kind == "json":
            details = {"details": to_builtins(tags)} if explain else {}
            print(json.dumps({"content": text, "tags": [each.tag for each in tags], **details}))
        elif tags or source:
            click.echo("\n".join(tag_lines(tags, None if words else text)))
        else:
            click.echo(f"No tag has a confidence above {tagger.threshold:.0%}; --threshold lowers that.", err=True)


def read_rows(source: str, config: Path | None, input_overrides: dict[str, Any]) -> list[str]:
    from event_detection.database import connect
    from event_detection.settings.load import load_settings
    from event_detection.tags.inputs import read_source

    settings = load_settings(config, input=input_overrides)
    with connect(settings.resources) as db:
        read_source(db, source, settings.input)
        return [text for (text,) in db.rows("tags/input_rows")]


def tag_lines(tags: "list[PredictedTag]", heading: str | None) -> Iterator[str]:
    from event_detection.cli.tables import one_line

    if heading is not None:
        yield f"== {one_line(heading)}"
    for each in tags:
        yield f"{one_line(each.tag)}  {each.confidence:.0%}"
        yield from (f"    {one_line(reason_text(reason))}" for reason in each.reasons)


def reason_text(reason: "Reason") -> str:
    if reason.kind == "like name":
        return "the text has a word like its name"
    subject = "the text names it" if reason.kind == "name" else " + ".join(f'"{word}"' for word in reason.words)
    if not reason.word_count:
        return subject
    return f"{subject}: {reason.count:,} of {reason.word_count:,} such texts have the tag"
