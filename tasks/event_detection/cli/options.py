"""Options that several commands share."""

from pathlib import Path

import click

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
