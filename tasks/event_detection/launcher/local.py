"""A local Airflow: SQLite, tasks on this machine, and one port, on loopback.

`airflow standalone` will not do, since its log servers listen on every interface.
"""

import logging
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import NoReturn

from filelock import FileLock, Timeout

from event_detection.deployment import Deployment
from event_detection.errors import UserError
from event_detection.launcher.api import Api
from event_detection.launcher.home import HOST, USER, Home
from event_detection.launcher.processes import Service, running

log = logging.getLogger(__name__)

AIRFLOW = (sys.executable, "-m", "airflow")
# They stop in reverse, since running tasks report to the API server.
SERVICES = (("api-server",), ("dag-processor",), ("scheduler", "--skip-serve-logs"))
START_SECONDS = 900


@dataclass(frozen=True)
class LocalAirflow:
    api: Api
    services: list[Service]

    def follow(self, schedule: str) -> None:
        """Turn one schedule on, and the other off."""
        for each in ("hourly", "daily"):
            self.api.set_paused(f"apollo_{each}", each != schedule)

    def keep_running(self) -> NoReturn:
        while True:
            time.sleep(5)
            for service in self.services:
                if service.has_ended:
                    log.warning("Airflow's %s ended, and is started again. See %s.", service.log.stem, service.log)
                    service.stop()
                    service.start()


@contextmanager
def local_airflow(home: Home, deployment: Deployment) -> Iterator[LocalAirflow]:
    """Yields once it is ready for runs."""
    if home.folder.is_relative_to(deployment.inbox):
        raise UserError(f"Airflow's own files in {home.folder} would be read as input. Name another --home or --inbox.")
    environment = home.environment() | deployment.environment()
    with ExitStack() as stack:

        def start(*arguments: str) -> Service:
            return stack.enter_context(running([*AIRFLOW, *arguments], environment, home.logs / f"{arguments[0]}.log"))

        home.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            stack.enter_context(FileLock(home.folder / ".lock", timeout=0))
        except Timeout:
            raise UserError(f"Airflow is already running in {home.folder}. Stop it, or name another --home.") from None
        _check_port(home.port)
        home.configure()
        log.info("Starting Airflow in %s. This takes about a minute.", home.folder)
        with running([*AIRFLOW, "db", "migrate"], environment, home.logs / "database.log") as migration:
            if migration.process.wait():
                raise UserError(f"Airflow could not set up its database. See {migration.log}.")
        airflow = LocalAirflow(Api(home.url, USER, home.password()), [start(*each) for each in SERVICES])
        _wait_until_ready(airflow, home)
        yield airflow


def _check_port(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise UserError(f"Port {port} is taken or reserved. Name another with --port.") from error


def _wait_until_ready(airflow: LocalAirflow, home: Home) -> None:
    deadline = time.monotonic() + START_SECONDS
    while not airflow.api.is_ready():
        for service in airflow.services:
            if service.has_ended:
                raise UserError(f"Airflow's {service.log.stem} did not start. See {service.log}.")
        if time.monotonic() > deadline:
            raise UserError(f"Airflow was not ready after {START_SECONDS // 60} minutes. See {home.logs}.")
        time.sleep(1)
