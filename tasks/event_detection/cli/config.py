"""`apollo config`: the default settings."""

import click


@click.command("config")
def command() -> None:
    """Print every setting, with its default and meaning.

    Example: apollo config > apollo.toml
    """
    from importlib.resources import files

    click.echo(files("event_detection.config").joinpath("default.toml").read_text(encoding="utf-8"), nl=False)
