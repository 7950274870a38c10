"""Ctrl-C for a query whose rows are streamed. DuckDB does not look for signals while it works on those."""

import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from event_detection.database import Database


@contextmanager
def interruptible(db: Database) -> Iterator[None]:
    """Python's own handler cannot run until DuckDB returns, so a thread hears of the signal and stops the query."""
    signals, wakeup = socket.socketpair()
    wakeup.setblocking(False)
    heard = Event()

    def watch() -> None:
        with signals:
            while numbers := signals.recv(64):
                if signal.SIGINT in numbers:
                    heard.set()
                    db.connection.interrupt()

    watcher = Thread(target=watch, daemon=True)
    watcher.start()
    earlier = signal.set_wakeup_fd(wakeup.fileno())
    try:
        yield
    finally:
        signal.set_wakeup_fd(earlier)
        wakeup.close()
        watcher.join()
        # DuckDB may have turned it into an error of its own.
        if heard.is_set():
            raise KeyboardInterrupt
