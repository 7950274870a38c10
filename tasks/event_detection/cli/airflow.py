"""`apollo airflow`: the pipeline on a schedule."""

import signal
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import click

from event_detection.cli.options import config_option, store_option
from event_detection.errors import UserError
from event_detection.escaping import printable

inbox_option = click.option(
    "--inbox",
    type=click.Path(file_okay=False, path_type=Path),
    default="apollo-inbox",
    envvar="APOLLO_INBOX",
    show_default=True,
    show_envvar=True,
    help="The folder in which new files arrive.",
)

port_option = click.option(
    "--port", type=click.IntRange(1, 65535), default=8080, show_default=True, help="Of Airflow's pages, on 127.0.0.1."
)


@click.group("airflow")
def command() -> None:
    """Run the pipeline on a schedule, over an inbox folder."""


@command.command()
@inbox_option
@store_option
@config_option
@click.option(
    "--schedule",
    type=click.Choice(["hourly", "daily", "none"]),
    default="hourly",
    show_default=True,
    help="The DAG to turn on.",
)
@port_option
@click.option(
    "--home",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default="apollo-airflow",
    show_default=True,
    help="The folder for Airflow's database, settings and logs.",
)
def start(inbox: Path, store: Path, config: Path | None, schedule: str, port: int, home: Path) -> None:
    """Run a local Airflow with Apollo's DAGs, until Ctrl-C.

    Example: apollo airflow start --inbox exports
    """
    if sys.platform == "win32":
        raise UserError("Airflow does not run on Windows. Use WSL, or schedule `apollo run INBOX` instead.")
    if not find_spec("airflow"):
        raise UserError("Airflow is not installed. In the project's folder, run: pip install '.[airflow]'")
    from event_detection.deployment import Deployment
    from event_detection.launcher.home import USER, Home
    from event_detection.launcher.local import local_airflow

    deployment, place = Deployment.prepare(store, inbox, config), Home(home, port)
    for each in (signal.SIGTERM, signal.SIGHUP):
        # Under nohup, a closed terminal is to be ignored.
        if signal.getsignal(each) != signal.SIG_IGN:
            signal.signal(each, signal.default_int_handler)
    with suppress(KeyboardInterrupt), local_airflow(place, deployment) as airflow:
        airflow.follow(schedule)
        click.echo(
            printable(
                f"Airflow is ready at {place.url}. Log in as {USER}, with the password in {place.password_file}.\n"
                f"Put files in {deployment.inbox}. Results go to {deployment.store}. Ctrl-C stops it."
            )
        )
        airflow.keep_running()
    click.echo("Airflow has stopped.", err=True)


@command.command()
@inbox_option
@store_option
@config_option
@port_option
def env(inbox: Path, store: Path, config: Path | None, port: int) -> None:
    """Write the .env file for docker-compose.yml, with new secrets.

    Example: apollo airflow env --inbox exports
    """
    from event_detection.deployment import Deployment
    from event_detection.launcher.compose import write_env_file

    write_env_file(Path(".env"), Deployment.prepare(store, inbox, config), port)
    click.echo("Wrote .env. Run `docker compose up --detach`, and log in as admin with its ADMIN_PASSWORD.", err=True)


@command.command()
def dags() -> None:
    """Print the folder of the DAGs, for an Airflow of your own."""
    from event_detection.launcher.home import dags_folder

    click.echo(dags_folder())
