"""Matches columns' names to the usual ones."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache

from event_detection.ingest.formats import usual_names

# Longer cells are data or titles.
LONGEST_NAME = 60


def first_group(kind: str, names: Iterable[str]) -> list[str]:
    """Those of `names` in the first group of the usual names of a kind that has any."""
    ranks = {name: rank for name in names if (rank := _ranks(name).get(kind)) is not None}
    return [name for name, rank in ranks.items() if rank == min(ranks.values())]


def kinds_among(names: Sequence[str]) -> set[str]:
    return {kind for name in names if len(name) <= LONGEST_NAME for kind in _ranks(name)}


def fold(name: str) -> str:
    return "".join(_words(name))


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+|\.", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


@lru_cache(maxsize=10_000)
def _ranks(name: str) -> dict[str, int]:
    """For each kind of column that may have this name, the number of the group that lists it."""
    words = _words(name)
    folded, snake = "".join(words), "_".join(words)
    ranks: dict[str, int] = {}
    for kind, groups in usual_names().items():
        for rank, group in enumerate(groups):
            for usual in [group] if isinstance(group, str) else group:
                if fnmatchcase(snake, usual) if "*" in usual else folded == usual.replace("_", ""):
                    ranks.setdefault(kind, rank)
    return ranks
