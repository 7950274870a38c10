"""Child processes that log to files, and that leave nothing running behind them."""

import os
import signal
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

GRACE_SECONDS = 20


class Service:
    def __init__(self, command: Sequence[str], environment: Mapping[str, str], log: Path, **options: Any) -> None:
        self.log = log
        self._options: dict[str, Any] = {"args": command, "env": environment, "cwd": log.parent} | options
        log.write_bytes(b"")
        self.start()

    def start(self) -> None:
        with self.log.open("ab") as output:
            # A session of its own keeps Ctrl-C from it, so that services stop in order.
            self.process = subprocess.Popen(
                **self._options, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
            )

    @property
    def has_ended(self) -> bool:
        return self.process.poll() is not None

    def family(self) -> list[psutil.Process]:
        """Its process and all descendants. Airflow starts tasks in new sessions, so a process group misses them."""
        if self.has_ended:
            return []
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(self.process.pid)
            return [parent, *parent.children(recursive=True)]
        return []

    def stop(self) -> None:
        """Asks first. Whatever outlasts the grace is killed, which cannot harm a store."""
        family = self.family()
        try:
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(GRACE_SECONDS)
        finally:
            for process in {*family, *self.family()}:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            # Children of a service that died are no longer its descendants.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


@contextmanager
def running(command: Sequence[str], environment: Mapping[str, str], log: Path, **options: Any) -> Iterator[Service]:
    service = Service(command, environment, log, **options)
    try:
        yield service
    finally:
        service.stop()
