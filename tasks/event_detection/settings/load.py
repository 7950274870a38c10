"""Reads a configuration file, lays flags over it and validates the result."""

import re
import tomllib
from pathlib import Path
from typing import Any

import msgspec

from event_detection.errors import UserError
from event_detection.settings.settings import Settings
from event_detection.textfiles import read_text

# Settings that name a file or folder, as (section, key). In a configuration file they are relative to that file.
PATH_SETTINGS = (
    ("", "stopwords"),
    ("tags", "model"),
    ("input", "formats"),
    ("places", "cache_dir"),
    ("places", "imports_dir"),
)


def load_settings(path: Path | None = None, **overrides: Any) -> Settings:
    """Overrides are top-level keys, or dicts for sections. `None` leaves a setting alone."""
    values = _read(path) if path else {}
    _validate(values, f"{path}: ")
    for key, value in overrides.items():
        if isinstance(value, dict):
            values[key] = values.get(key, {}) | {name: _plain(each) for name, each in value.items()}
        elif value is not None:
            values[key] = _plain(value)
    return _validate(values, "")


def read_stop_words(path: str | Path) -> frozenset[str]:
    """One word a line, in any letter case."""
    return frozenset(line.strip().lower() for line in read_text(Path(path)).splitlines()) - {""}


def _plain(value: object) -> object:
    return str(value) if isinstance(value, Path) else value


def _read(path: Path) -> dict[str, Any]:
    try:
        values = _with_original_tables(tomllib.loads(read_text(path)), path)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path} is not valid TOML: {error}.") from error
    for section, key in PATH_SETTINGS:
        table = values.get(section) if section else values
        if isinstance(table, dict) and isinstance(table.get(key), str) and table[key]:
            table[key] = str(path.parent / Path(table[key]).expanduser())
    return values


def _with_original_tables(values: dict[str, Any], path: Path) -> dict[str, Any]:
    """The original Apollo's `[tokenization]` and `[detection]` tables choose and configure `pairs`."""
    tables = [values.pop(name) for name in ("tokenization", "detection") if isinstance(values.get(name), dict)]
    if not tables:
        return values
    pairs = {key: value for table in tables for key, value in table.items()}
    hours = pairs.pop("window_size", 1)
    if type(hours) not in (int, float) or not 1 / 60 <= hours <= 366 * 24:
        raise UserError(f"{path}: window_size is {hours!r}; it must be a number of hours, from a minute to a year.")
    return {"detector": "pairs", "window": f"{hours}h", "pairs": pairs} | values


def _validate(values: dict[str, Any], origin: str) -> Settings:
    try:
        return msgspec.convert(values, Settings)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$.")
        place = place.rstrip("`")
        if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", problem):
            key = ".".join(filter(None, (place, unknown[1])))
            raise UserError(f"{origin}unknown setting {key}. `apollo config` prints all settings.") from error
        raise UserError(f"{origin}{place + ': ' if place else ''}{problem}.") from error
