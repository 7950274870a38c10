"""From what a user names (files, folders, globs) to the files to read."""

import glob
import os
import re
from collections.abc import Iterator, Sequence
from itertools import filterfalse
from pathlib import Path

from event_detection.errors import UserError
from event_detection.store.names import MANIFEST

STANDARD_INPUT = Path("-")
STORE_ENTRY = re.compile(r"store\.json|data|counts|timelines|wiki|feed\.atom|events\.(.*\.)?duckdb.*")
# Hidden files, the lock files of office programs, read-mes, and the bookkeeping of Spark and of operating systems.
PASSED_OVER_STARTS = (
    *(".", "~$", "readme."),
    *("_success", "_metadata", "_common_metadata", "_temporary"),
    *("__macosx", "thumbs.db", "desktop.ini", "lost+found"),
)
# Files that are still being written, and editors' backups.
PASSED_OVER_ENDS = ("~", ".tmp", ".temp", ".part", ".partial", ".crdownload", ".download", ".filepart", ".swp", ".lock")
# What lies beside the posts in an export.
MEDIA_NAME = re.compile(r"\.(jpe?g|png|gif|web[pm]|svg|mp[34]|mov|ogg|tgs|pdf|md|html|css|toml|py)$", re.IGNORECASE)


def find_files(inputs: Sequence[str | Path]) -> list[Path]:
    """The files, each once and sorted. One that is named outright is always read; `-` is standard input."""
    found: set[Path] = set()
    for each in map(Path, inputs):
        if each.is_dir() and each != STANDARD_INPUT:
            found.update(_files_under(each))
        elif each == STANDARD_INPUT or each.exists():
            found.add(each)
        else:
            found.update(_files_matching(each))
    return sorted(found)


def require_files(inputs: Sequence[str | Path]) -> list[Path]:
    """As `find_files`, for commands to which finding none is a mistake."""
    if not (files := find_files(inputs)):
        raise UserError(f"{', '.join(map(str, inputs))}: there is no file of posts to read there.")
    return files


def _files_matching(pattern: Path) -> Iterator[Path]:
    matches = glob.glob(str(pattern.expanduser()), recursive=True)  # noqa: PTH207 (Path.glob refuses absolute patterns)
    if not matches:
        raise UserError(f"{pattern}: no such file or folder.")
    for match in map(Path, matches):
        if _is_passed_over(match.name) or any(map(_belongs_to_store, [match, *match.parents])):
            continue
        if match.is_dir():
            yield from _files_under(match)
        elif not MEDIA_NAME.search(match.name):
            yield match


def _files_under(top: Path) -> Iterator[Path]:
    seen = set()
    for folder, subfolders, names in os.walk(top, onerror=_raise, followlinks=True):
        if (real := os.path.realpath(folder)) in seen:
            subfolders.clear()
            continue
        seen.add(real)
        subfolders[:] = sorted(path.name for path in _wanted(folder, subfolders))
        yield from (path for path in _wanted(folder, names) if not MEDIA_NAME.search(path.name) and path.is_file())


def _wanted(folder: str, names: list[str]) -> Iterator[Path]:
    return filterfalse(_belongs_to_store, (Path(folder, name) for name in names if not _is_passed_over(name)))


def _belongs_to_store(path: Path) -> bool:
    """A store may share its folder with the user's files."""
    return bool(STORE_ENTRY.fullmatch(path.name)) and path.with_name(MANIFEST).exists()


def _is_passed_over(name: str) -> bool:
    return name.lower().startswith(PASSED_OVER_STARTS) or name.lower().endswith(PASSED_OVER_ENDS)


def _raise(error: OSError) -> None:
    raise error


def name_of(source: object) -> str:
    """What messages and the store call a source."""
    if not isinstance(source, Path):
        return "the table"
    return "standard input" if source == STANDARD_INPUT else os.fsencode(source).decode(errors="replace")
