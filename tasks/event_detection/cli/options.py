"""Options that several commands share."""

from datetime import datetime
from pathlib import Path

import click


class Moment(click.ParamType[datetime]):
    name = "time"

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> datetime:
        try:
            return datetime.fromisoformat(str(value))
        except ValueError:
            self.fail(f"{value!r} is not a time such as 2024-03-01 or 2024-03-01T14:00 (UTC unless a zone follows).")


MOMENT = Moment()

store_option = click.option(
    "--store",
    type=click.Path(file_okay=False, path_type=Path),
    default="apollo-store",
    envvar="APOLLO_STORE",
    show_default=True,
    show_envvar=True,
    help="The folder that holds snippets and results.",
)

config_option = click.option(
    "--config",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    envvar="APOLLO_CONFIG",
    show_envvar=True,
    help="A TOML file of settings.",
)
