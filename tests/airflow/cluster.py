"""The services of docker-compose.yml as plain processes on loopback, with its commands, settings and secrets."""

import json
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from event_detection.launcher.home import dags_folder
from tests.airflow.programs import PROJECT, compose, free_ports, plain_environment, postgres_folder, redis_server
from tests.airflow.runs import wait_for


def compose_config(env_file):
    command = [*compose(), "--file", PROJECT / "docker-compose.yml", "--env-file", env_file, "config"]
    return subprocess.run([*command, "--format", "json"], capture_output=True, text=True, env=plain_environment())


class Cluster:
    def __init__(self, folder, env_file):
        self.folder = folder
        self.ports = dict(zip(("postgres", "redis", "api-server"), map(str, free_ports(3)), strict=True))
        config = compose_config(env_file)
        assert config.returncode == 0, config.stderr
        text = config.stdout.replace("$$", "$").replace("127.0.0.1:8080", "api-server:8080")
        for name, usual in (("postgres", 5432), ("redis", 6379), ("api-server", 8080)):
            text = text.replace(f"{name}:{usual}", f"127.0.0.1:{self.ports[name]}")
        self.services = json.loads(text)["services"]
        self.running = {}

    def environment(self, name):
        """As in containers, each service has a home of its own, and only the logs are shared."""
        (self.folder / name).mkdir(exist_ok=True)
        in_place_of_the_image = {
            "AIRFLOW_HOME": str(self.folder / name),
            "AIRFLOW__CORE__DAGS_FOLDER": str(dags_folder()),
            "AIRFLOW__CORE__HOSTNAME_CALLABLE": "socket.gethostname",
            "AIRFLOW__LOGGING__BASE_LOG_FOLDER": str(self.folder / "logs"),
            "AIRFLOW__API__HOST": "127.0.0.1",
            "AIRFLOW__API__PORT": self.ports["api-server"],
            "PGPORT": self.ports["postgres"],
        }
        return plain_environment() | self.services[name]["environment"] | in_place_of_the_image

    def execute(self, name, command):
        return subprocess.run(command, env=self.environment(name), capture_output=True, text=True)

    def is_healthy(self, name):
        assert not self.running[name].has_ended, self.running[name].log.read_text()
        kind, *command = self.services[name]["healthcheck"]["test"]
        if name == "redis":
            command[1:1] = ["-p", self.ports["redis"]]
        elif name == "postgres":
            command[0] = postgres_folder() / command[0]
        return self.execute(name, ["sh", "-c", *command] if kind == "CMD-SHELL" else command).returncode == 0

    @contextmanager
    def up(self):
        postgres, redis = postgres_folder(), redis_server()
        with ExitStack() as self._stack:
            self._start_postgres(postgres)
            on_loopback = ["--bind", "127.0.0.1", "--port", self.ports["redis"]]
            self._start("redis", [redis, *self.services["redis"]["command"][1:], *on_loopback])
            for name in ("postgres", "redis"):
                wait_for(lambda name=name: self.is_healthy(name), name)
            migration = self.execute("migrate", self.services["migrate"]["command"])
            assert migration.returncode == 0, migration.stdout + migration.stderr
            for name in ("api-server", "dag-processor", "scheduler", "worker"):
                self._start(name, self.services[name]["command"])
            self._start("worker", [*self.services["worker"]["command"], "--celery-hostname", "second"], "worker-2")
            self.api = self._connect()
            yield self

    def _start(self, name, command, label=None, **options):
        from event_detection.launcher.processes import running

        log = self.folder / f"{label or name}.log"
        self.running[log.stem] = self._stack.enter_context(running(command, self.environment(name), log, **options))

    def _start_postgres(self, programs):
        """It refuses to run as root, and no other user may enter pytest's folders."""
        folder = Path(self._stack.enter_context(TemporaryDirectory(prefix="apollo-postgres-")))
        options = {"cwd": folder}
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        login = self.services["postgres"]["environment"]
        (folder / "password").write_text(login["POSTGRES_PASSWORD"])
        (folder / "password").chmod(0o644)
        user = login["POSTGRES_USER"]
        create = ["initdb", "-U", user, "--pwfile=password", "--auth=scram-sha-256", "-E", "UTF8", "--no-sync", "data"]
        subprocess.run([programs / create[0], *create[1:]], check=True, stdout=subprocess.DEVNULL, **options)
        server = [programs / "postgres", "-D", "data", "-F", "-h", "127.0.0.1", "-k", folder]
        single_user = [server[0], "--single", *server[1:], "postgres"]
        subprocess.run(single_user, input=f"CREATE DATABASE {user}", text=True, check=True, **options)
        self._start("postgres", server, **options)

    def _connect(self):
        from event_detection.launcher.api import Api

        password = self.services["api-server"]["environment"]["ADMIN_PASSWORD"]
        api = Api(f"http://127.0.0.1:{self.ports['api-server']}", "admin", password)

        def is_ready():
            for service in self.running.values():
                assert not service.has_ended, service.log.read_text()
            return api.is_ready() and all("ready." in self.log_of(name) for name in ("worker", "worker-2"))

        wait_for(is_ready, "Airflow")
        return api

    def log_of(self, name):
        return self.running[name].log.read_text()
