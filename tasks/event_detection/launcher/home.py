"""The folder of a local Airflow. All settings are in its `airflow.cfg`, so the plain `airflow` command works on it."""

import configparser
import io
import json
import os
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from event_detection.errors import UserError
from event_detection.launcher.credentials import new_fernet_key, new_password, new_signing_key, write_private

HOST = "127.0.0.1"
USER = "admin"
HEADER = "# Written by `apollo airflow start`, which keeps your changes, except to the address, DAGs and log-in.\n"


def dags_folder() -> Path:
    return Path(str(files("event_detection.dags")))


@dataclass(frozen=True)
class Home:
    folder: Path
    port: int

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    @property
    def password_file(self) -> Path:
        return self.folder / "password.json"

    @property
    def logs(self) -> Path:
        return self.folder / "logs"

    def password(self) -> str:
        return str(json.loads(self.password_file.read_text(encoding="utf-8"))[USER])

    def configure(self) -> None:
        path = self.folder / "airflow.cfg"
        written = path.read_text(encoding="utf-8") if path.exists() else HEADER
        if not written.startswith(HEADER):
            raise UserError(f"{self.folder} is the home of another Airflow. Name a new folder with --home.")
        settings = configparser.ConfigParser(interpolation=None)
        settings.read_dict(_first_settings())
        try:
            settings.read_string(written, str(path))
        except configparser.Error as error:
            raise UserError(" ".join(str(error).split())) from error
        settings.read_dict(self._fixed_settings())
        settings.write(text := io.StringIO())
        write_private(path, HEADER + text.getvalue())
        if not self.password_file.exists():
            write_private(self.password_file, json.dumps({USER: new_password()}) + "\n")
        self.logs.mkdir(exist_ok=True)

    def environment(self) -> dict[str, str]:
        """Variables meant for another Airflow would outrank our file, and could even name its database."""
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("AIRFLOW_")}
        # The services only talk to each other.
        return inherited | {"AIRFLOW_HOME": str(self.folder), "no_proxy": "*"}

    def _fixed_settings(self) -> dict[str, dict[str, object]]:
        return {
            "core": {
                "dags_folder": _literal(dags_folder()),
                "execution_api_server_url": f"{self.url}/execution/",
                "simple_auth_manager_users": f"{USER}:admin",
                "simple_auth_manager_all_admins": False,
                "simple_auth_manager_passwords_file": _literal(self.password_file),
            },
            "api": {"host": HOST, "port": self.port, "base_url": self.url},
        }


def _first_settings() -> dict[str, dict[str, object]]:
    return {
        "core": {
            "load_examples": False,
            # Each task uses all cores.
            "parallelism": 2,
            "hostname_callable": "socket.gethostname",
            "fernet_key": new_fernet_key(),
        },
        "api": {"secret_key": new_signing_key()},
        "api_auth": {"jwt_secret": new_signing_key()},
        # The DAGs change only with a new release, so parsing them often would just keep a laptop warm.
        "dag_processor": {"parsing_processes": 1, "min_file_process_interval": 600, "print_stats_interval": 0},
        # SQLite has one writer at a time, and by default the others give up after five seconds.
        "database": {"sql_alchemy_conn": "sqlite:///${AIRFLOW_HOME}/airflow.db?timeout=60"},
        # Otherwise the services write megabytes a day about nothing.
        "logging": {
            "namespace_levels": "airflow=WARNING http.access=WARNING supervisor=WARNING",
            "task_logs_to_stdout": False,
        },
        "workers": {"execution_api_timeout": 60},
    }


def _literal(path: Path) -> str:
    return str(path).replace("%", "%%")
