"""The options of every command that reads snippets from files."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

# Each is also a setting of `[input]`.
OPTIONS: dict[str, dict[str, Any]] = {
    "text_field": {"metavar": "FIELD", "help": "The column with the text, or a path such as post.body."},
    "time_field": {"metavar": "FIELD", "help": "The column with the time."},
    "id_field": {"metavar": "FIELD", "help": "The column with each record's own id."},
    "author_field": {"metavar": "FIELD", "help": "The column with the author."},
    "reposts_field": {"metavar": "FIELD", "help": "The column with the number of reposts."},
    "followers_field": {"metavar": "FIELD", "help": "The column with the author's number of followers."},
    "tags_field": {"metavar": "FIELD", "help": "The column with the tags."},
    "date_order": {
        "type": click.Choice(["day-first", "month-first", "year-first"]),
        "help": "How to read a date like 01/02/2024.",
    },
    "timezone": {"metavar": "ZONE", "help": "The zone of times that name none, such as Europe/Berlin. [default: UTC]"},
    "encoding": {"metavar": "NAME", "help": "The encoding of text files, such as cp1250. [default: found out]"},
}


def input_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options, and hand the command those that were given as one keyword, `input_overrides`."""

    @wraps(command)
    def gather(*arguments: Any, **options: Any) -> Any:
        given = {name: value for name in OPTIONS if (value := options.pop(name)) is not None}
        return command(*arguments, input_overrides=given, **options)

    for name, details in reversed(OPTIONS.items()):
        click.option("--" + name.replace("_", "-"), **details)(gather)
    return gather
