"""The `.env` file from which `docker-compose.yml` takes its secrets and folders."""

import os
from pathlib import Path

from event_detection.deployment import Deployment
from event_detection.errors import UserError
from event_detection.launcher.credentials import new_fernet_key, new_password, new_signing_key, write_private

HEADER = (
    "# Written by `apollo airflow env` for docker-compose.yml. Keep it private. The paths and port may be edited.\n"
)


def write_env_file(path: Path, deployment: Deployment, port: int) -> None:
    if path.exists():
        raise UserError(f"{path} exists, and a database may depend on its passwords. Edit it, or delete it first.")
    values = deployment.environment() | {
        # A configuration names its stop words and models relative to itself.
        "APOLLO_CONFIG_FOLDER": str(deployment.config.parent if deployment.config else ""),
        "APOLLO_PORT": str(port),
        "APOLLO_UID": str(os.getuid()),
        "APOLLO_GID": str(os.getgid()),
        "ADMIN_PASSWORD": new_password(),
        "POSTGRES_PASSWORD": new_password(),
        "REDIS_PASSWORD": new_password(),
        "FERNET_KEY": new_fernet_key(),
        "JWT_SECRET": new_signing_key(),
        "API_SECRET_KEY": new_signing_key(),
    }
    write_private(path, HEADER + "".join(f"{name}={_quoted(value)}\n" for name, value in values.items()))


def _quoted(value: str) -> str:
    """In single quotes, Compose expands no `$`."""
    return "'" + value.replace("'", "\\'") + "'"
