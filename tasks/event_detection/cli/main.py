"""The entry point: finds commands, and turns users' mistakes into messages."""

import atexit
import gc
import io
import logging
import os
import sys
from importlib import import_module
from typing import Any

import click

from event_detection.errors import UserError
from event_detection.escaping import printable
from event_detection.pipeline.interpreter import tuned_interpreter

# Each is a module of this package that defines `command`.
COMMANDS = (
    "run",
    "events",
    "report",
    "query",
    "status",
    "ingest",
    "config",
    "airflow",
    "places",
    "tags",
    "annotations",
    "wiki",
    "detect",
    "stopwords",
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"event_detection.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (UserError, OSError) as error:
            message = str(error)
            if isinstance(error, OSError) and error.filename:
                message = f"{error.filename}: {error.strerror}. Check the path, its permissions and the free space."
            raise click.ClickException(printable(message)) from error


class Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(printable(record.getMessage()), err=True)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="event-detection")
def main() -> None:
    """Find events in streams of short timestamped texts.

    Start with: apollo run posts.csv
    """
    click.get_current_context().with_resource(tuned_interpreter())
    # Arrow then shares NumPy's allocator, and each reuses what the other has freed. It reads this when it is imported.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Python would search all its objects for cycles before it exits, which takes as long as a small run.
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Results that go to a file or a pipe are UTF-8 in any locale.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    log = logging.getLogger("event_detection")
    log.handlers, log.level = [Messages()], logging.INFO
