"""Generated secrets, in files that only their owner can read."""

import base64
import secrets
from pathlib import Path

from event_detection.store.files import replacing


def new_password() -> str:
    """Letters and digits only, so it may stand in a URL or on a command line."""
    return secrets.token_hex(16)


def new_signing_key() -> str:
    """As long as HS512, which signs Airflow's tokens, asks for."""
    return secrets.token_hex(64)


def new_fernet_key() -> str:
    return base64.urlsafe_b64encode(secrets.token_bytes(32)).decode()


def write_private(path: Path, text: str) -> None:
    with replacing(path) as partial:
        partial.touch(mode=0o600)
        partial.write_text(text, encoding="utf-8")
