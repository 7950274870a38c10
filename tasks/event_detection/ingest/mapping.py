"""Decides which fields of a file hold the text, the time and the rest."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from event_detection.errors import UserError
from event_detection.ingest.formats import (
    ROLES,
    Export,
    Field,
    FieldPath,
    Role,
    Template,
    load_exports,
    parse_template,
    split_path,
)
from event_detection.ingest.names import first_group, fold, kinds_among
from event_detection.ingest.samples import Sample
from event_detection.settings.input import InputSettings

OPTIONAL_ROLES: tuple[Role, ...] = ("id", "author", "reposts", "followers", "tags", "mentions")
# JSON records tend to leave these out when they have none, so a sample may well lack them.
SPARSE_ROLES = ("reposts", "followers", "tags")
MOST_NAMES_LISTED = 25


class UnclearFields(UserError):
    """These records lack a field that is needed, or have two that would do."""


class UnclearTime(UnclearFields):
    """They do have a text."""


@dataclass(frozen=True)
class Mapping:
    # For each role in turn, templates of which the first with a value counts.
    templates: tuple[tuple[Role, Template], ...]
    # The name of the known export, if it is one.
    export: str = ""
    # The field that wraps each record, if any.
    root: str | None = None
    # Whether tags are written as `baking oven`.
    spaced_tags: bool = False

    def of(self, role: Role) -> list[Template]:
        return [template for each, template in self.templates if each == role]

    def paths(self, *roles: Role) -> list[FieldPath]:
        parts = (part for role in roles for template in self.of(role) for part in template)
        return list(dict.fromkeys(part.path for part in parts if isinstance(part, Field)))

    def used_names(self) -> set[str]:
        """The fields that become a snippet's own columns, and so are not kept a second time."""
        return {path[0] for path in self.paths(*ROLES) if len(path) == 1}


@lru_cache(maxsize=1000)
def with_usual(mapping: Mapping, paths: tuple[FieldPath, ...]) -> Mapping:
    """The mapping with its open roles filled by any of these fields that has a usual name."""
    taken = mapping.paths(*ROLES)
    free = {".".join(path): path for path in paths if path not in taken}
    open_roles = [role for role in OPTIONAL_ROLES if not mapping.of(role)]
    found = [(role, (Field(free[name]),)) for role in open_roles for name in first_group(role, free)]
    return replace(mapping, templates=(*mapping.templates, *found))


class Mapper:
    def __init__(self, settings: InputSettings, require_time: bool) -> None:
        self.exports = {export.name: export for export in reversed(load_exports(settings.formats))}
        self.require_time = require_time
        self._given = {role: name for role in ROLES if (name := getattr(settings, f"{role}_field", ""))}
        # Thousands of small files tend to share a few layouts.
        self._known: dict[Any, Mapping] = {}
        self._candidates: dict[tuple[str, ...], list[Export]] = {}

    def descriptions(self) -> list[Export]:
        """The user's own first."""
        return list(reversed(self.exports.values()))

    def header_score(self, cells: Sequence[str]) -> int:
        """How much a row looks like a header, from 0 to 3: for naming the text, the time, and anything else."""
        kinds = kinds_among(cells)
        spelled = {cell.strip().casefold() for cell in cells}
        kinds |= {role for role, name in self._given.items() if name.strip().casefold() in spelled}
        if self._recognise(Sample([], tuple(cells))):
            return 3
        return bool(kinds & {"text", "title", "body"}) + ("time" in kinds) + bool(kinds.intersection(OPTIONAL_ROLES))

    def choose(self, sample: Sample, export: Export | None = None) -> Mapping:
        try:
            return self._map(sample, export or self._recognise(sample))
        except UnclearFields:
            for name in sorted(sample.containers) if not sample.columns else ():
                if export := self._recognise(inner := sample.inside(name)):
                    return replace(self._map(inner, export), root=name)
            raise

    def _recognise(self, sample: Sample) -> Export | None:
        return next((export for export in self._possible(sample.names) if sample.has_any(export.recognise)), None)

    def _possible(self, names: tuple[str, ...]) -> list[Export]:
        """The exports that the outermost names do not rule out."""
        if names not in self._candidates:
            outer = {name.partition(".")[0] for name in names}
            self._candidates[names] = [export for export in self.descriptions() if export.may_have(outer)]
        return self._candidates[names]

    def _map(self, sample: Sample, export: Export | None) -> Mapping:
        given = tuple((role, path) for role in self._given if (path := self._find_given(role, sample, export)))
        paths = [(name,) for name in sample.names if name not in sample.containers]
        nested = [(name, inner) for name in sorted(sample.containers) for inner in sample.inside(name).names]
        layout = (export and export.name, given, *paths, *nested)
        if layout not in self._known:
            self._known[layout] = self._assign(dict(given), export, (*paths, *nested))
        mapping = self._known[layout]
        return replace(mapping, spaced_tags=True) if not export and _are_spaced(sample, mapping) else mapping

    def _find_given(self, role: Role, sample: Sample, export: Export | None) -> FieldPath | None:
        path = sample.find(self._given[role])
        # Settings made for one kind of file must not keep a known export out of the same inbox.
        if path or export:
            return path
        if role in SPARSE_ROLES and not sample.columns:
            return split_path(self._given[role])
        raise UnclearFields(f"--{role}-field names `{self._given[role]}`, but the fields are {_listed(sample.names)}.")

    def _assign(self, given: dict[Role, FieldPath], export: Export | None, paths: tuple[FieldPath, ...]) -> Mapping:
        found = {role: list(map(parse_template, each)) for role, each in (export.fields if export else {}).items()}
        found |= {role: [(Field(path),)] for role, path in given.items()}
        free = [path[0] for path in paths if len(path) == 1 and path not in given.values()]
        if "text" not in found:
            found["text"] = _usual_text(free)
        if "time" not in found and found["text"]:
            found["time"] = _each(_only("time", "time", free, is_needed=self.require_time))
        mapping = Mapping(tuple((role, each) for role in found for each in found[role]), export.name if export else "")
        needed: tuple[Role, ...] = ("text", "time") if self.require_time else ("text",)
        for role in needed:
            if not mapping.of(role):
                raise (UnclearTime if role == "time" else UnclearFields)(
                    f"cannot tell which field holds the {role}. Name one of these with --{role}-field: "
                    f"{_listed(list(map('.'.join, paths)))}."
                )
        if not export and [fold(path[-1]) for path in mapping.paths("time")] == ["date"]:
            clocks: list[tuple[Role, Template]] = [("clock", each) for each in _each(first_group("clock", free))]
            mapping = replace(mapping, templates=(*mapping.templates, *clocks))
        return with_usual(mapping, paths)


def _usual_text(names: list[str]) -> list[Template]:
    if named := _only("text", "text", names):
        return _each(named)
    titles, bodies = _only("title", "text", names), _only("body", "text", names)
    return [*((Field((title,)), "\n", Field((body,))) for title in titles for body in bodies), *_each(titles + bodies)]


def _only(kind: str, role: Role, names: list[str], is_needed: bool = True) -> list[str]:
    """The one field of a kind, in each of its spellings."""
    matches = first_group(kind, names)
    if len(set(map(fold, matches))) <= 1:
        return matches
    if is_needed:
        raise (UnclearTime if role == "time" else UnclearFields)(
            f"the {role} could be {' or '.join(f'`{name}`' for name in matches)}. "
            f"Name one of these with --{role}-field: {_listed(names)}."
        )
    return []


def _each(names: list[str]) -> list[Template]:
    return [(Field((name,)),) for name in names]


def _are_spaced(sample: Sample, mapping: Mapping) -> bool:
    """Lower-case words without other separators are several tags, whereas `New York` is one."""
    written = [value for path in mapping.paths("tags") for value in sample.values(path) if isinstance(value, str)]
    return any(" " in each for each in written) and not any(re.search(r"[A-Z<|,;\[]", each) for each in written)


def _listed(names: Sequence[str]) -> str:
    shown = [name if len(name) <= 40 else name[:39] + "…" for name in names[:MOST_NAMES_LISTED]]
    return " ".join((", ".join(shown) + (", …" if len(names) > len(shown) else "") or "(none)").split())
