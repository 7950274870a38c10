"""The first records of a file, from which its layout is told."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse
from typing import Any

from event_detection.ingest.formats import FieldPath, split_path

SAMPLE_RECORDS = 100
HALF_EMOJI = re.compile("[\ud800-\udfff]")


@dataclass
class Sample:
    records: list[dict[str, Any]]
    # A table's columns, whose names may hold dots. JSON records have none.
    columns: tuple[str, ...] = ()

    @cached_property
    def names(self) -> tuple[str, ...]:
        return self.columns or tuple(sorted(filterfalse(HALF_EMOJI.search, set().union(*self.records))))

    @cached_property
    def containers(self) -> frozenset[str]:
        """The names that hold objects more often than not."""
        found = {name for record in self.records for name, value in record.items() if type(value) is dict}
        found.intersection_update(self.names)
        are_objects = {name: [type(value) is dict for value in self.values((name,))] for name in found}
        return frozenset(name for name, each in are_objects.items() if 2 * sum(each) > len(each))

    def inside(self, name: str) -> "Sample":
        return Sample([each[name] for each in self.records if isinstance(each.get(name), dict)])

    def values(self, path: FieldPath) -> Iterator[Any]:
        return (value for record in self.records if (value := value_at(record, path)) is not None)

    def has_any(self, groups: Iterable[Iterable[str]]) -> bool:
        """Whether all the dotted paths of one group are there."""
        return any(all(map(self._has, group)) for group in groups)

    def _has(self, dotted: str) -> bool:
        if dotted in self.names:
            return True
        return dotted.partition(".")[0] in self.containers and any(True for _ in self.values(split_path(dotted)))

    def find(self, dotted: str) -> FieldPath | None:
        """The path that a user means, in the file's own spelling."""
        return _find(dotted.strip(), self.names, self.records)


def _find(dotted: str, names: Iterable[str], records: list[dict[str, Any]]) -> FieldPath | None:
    for name in sorted(names, key=lambda each: (not dotted.startswith(each), -len(each), each)):
        spelled = name.strip().casefold()
        if spelled == dotted.casefold():
            return (name,)
        if dotted.casefold().startswith(spelled + "."):
            inner = [_as_object(record.get(name)) for record in records]
            if rest := _find(dotted[len(name.strip()) + 1 :], set().union(*inner), inner):
                return (name, *rest)
    return None


def _as_object(value: Any) -> dict[str, Any]:
    if isinstance(value, str):
        value = parse_json(value)
    if isinstance(value, list):
        return {str(index): item for index, item in enumerate(value)}
    return value if isinstance(value, dict) else {}


def value_at(value: Any, path: FieldPath) -> Any:
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        else:
            return None
    return value


def parse_json(text: str) -> Any:
    """None for a broken text. Python's parser is used since it lets half an emoji through."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
