"""Descriptions of known exports, and the usual names of columns: the TOML files of `config/formats/`."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec

from event_detection.errors import UserError
from event_detection.settings.section import Section
from event_detection.textfiles import read_text

Role = Literal["text", "time", "clock", "id", "author", "reposts", "followers", "tags", "mentions"]
ROLES: tuple[Role, ...] = get_args(Role)
MARKUPS = ("html", "entities", "escaped", "pieces")
BUNDLED = files("event_detection.config") / "formats"

# Keys and list positions, from the record inwards. `*` is every item of a list.
FieldPath = tuple[str, ...]


@dataclass(frozen=True)
class Field:
    path: FieldPath
    markup: str = ""
    # If set, the field adds no text, and only has to have this value.
    required_value: str = ""


# Fixed texts and fields, joined. It has no value unless all its fields have one.
Template = tuple[str | Field, ...]


class Lookup(Section, frozen=True):
    """Copies the item of the page's list `among` whose id is the record's field `id` into the field `into`."""

    id: str
    among: str
    into: str


class Page(Section, frozen=True):
    """An API response, whose records refer to other parts of it."""

    recognise: list[list[str]]
    records: str
    lookups: tuple[Lookup, ...] = ()


class Xml(Section, frozen=True):
    roots: tuple[str, ...] = ()
    record: str = ""
    lists: tuple[str, ...] = ()
    typed: tuple[str, ...] = ()


class Export(Section, frozen=True):
    name: str
    fields: dict[Role, list[str]]
    recognise: tuple[list[str], ...] = ()
    skip: dict[str, list[str]] = msgspec.field(default_factory=dict)
    only: dict[str, list[str]] = msgspec.field(default_factory=dict)
    blank: tuple[str, ...] = ()
    page: Page | None = None
    xml: Xml | None = None

    def __post_init__(self) -> None:
        if not (self.xml or (self.recognise and all(self.recognise))):
            raise ValueError("`recognise` must list the fields that mark this export")
        for templates in self.fields.values():
            for template in templates:
                parse_template(template)

    def may_have(self, names: set[str]) -> bool:
        """Whether records with these outermost fields can be this export."""
        # Whoever adds these two to an export has chosen the text and the time.
        if {"content", "timestamp"} <= names and not any("content" in each for each in self.fields.get("text", ())):
            return False
        return any(names.issuperset(split_path(path)[0] for path in group) for group in self.recognise)


def split_path(dotted: str) -> FieldPath:
    return tuple(dotted.split("."))


def parse_template(written: str) -> Template:
    """From a path, or from a text with places such as `{path}`, `{path:markup}` and `{path=value}`."""
    if "{" not in written:
        return (Field(split_path(written)),)
    parts = re.split(r"\{([^{}]+)\}", written)
    return tuple(_parse_field(part) if index % 2 else part for index, part in enumerate(parts) if part)


def _parse_field(written: str) -> Field:
    reference, _, required_value = written.partition("=")
    dotted, _, markup = reference.partition(":")
    if markup and markup not in MARKUPS:
        raise ValueError(f"{{{written}}} has an unknown markup; use one of {', '.join(MARKUPS)}")
    return Field(split_path(dotted), markup, required_value)


def load_exports(folder: str) -> list[Export]:
    """The user's descriptions, if any, ahead of the bundled ones."""
    if folder and not Path(folder).is_dir():
        raise UserError(f"`formats` under [input] names {folder}, which is not a folder.")
    return [*(_load_folder(Path(folder)) if folder else []), *_bundled_exports()]


@cache
def usual_names() -> dict[str, Any]:
    names: dict[str, Any] = msgspec.toml.decode((BUNDLED / "usual_names.toml").read_bytes())
    return names


@cache
def _bundled_exports() -> list[Export]:
    return _load_folder(Path(str(BUNDLED / "exports")))


def _load_folder(folder: Path) -> list[Export]:
    exports = []
    for path in sorted(
        folder.glob(
            "[!.]*.toml",
        )
    ):
        try:
            exports.append(msgspec.toml.decode(read_text(path), type=Export))
        except msgspec.DecodeError as error:
            raise UserError(f"{path}: {error}") from error
    return exports
