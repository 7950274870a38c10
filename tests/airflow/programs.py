"""The programs that these tests need. `.ci/services` installs them."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
SCRIPTS = Path(sys.executable).parent


def missing(what):
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is not installed, and CI must run every test")
    pytest.skip(f"{what} is not installed")


def need_module(name, extra):
    if not find_spec(name):
        missing(f"{name} (the extra [{extra}])")


def postgres_folder():
    """Debian keeps the server off the PATH."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    return Path(found[-1]).parent if found[-1] else missing("PostgreSQL")


def redis_server():
    return shutil.which("redis-server") or missing("Redis")


def compose():
    for command in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(command[0]):
            version = subprocess.run([*command, "version", "--short"], capture_output=True, text=True)
            if version.returncode == 0 and not version.stdout.startswith("1."):
                return command
    return missing("Docker Compose 2 or newer")


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def plain_environment():
    """Without whatever points at an Airflow of the person who runs the tests."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("AIRFLOW")}
    return kept | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}", "no_proxy": "*"}
