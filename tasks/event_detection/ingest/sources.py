"""From what a user names (files, folders, globs) to the files to read."""

import glob
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from event_detection.errors import UserError

STANDARD_INPUT = Path("-")
STORE_MARKER = "store.json"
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


def _files_matching(pattern: Path) -> Iterator[Path]:
    matches = glob.glob(str(pattern.expanduser()), recursive=True)  # noqa: PTH207 (Path.glob refuses absolute patterns)
    if not matches:
        raise UserError(f"{pattern}: no such file or folder.")
    stores = {folder for folder in {p for match in matches for p in Path(match).parents} if _is_store(folder)}
    for match in map(Path, matches):
        if not _is_passed_over(match.name) and stores.isdisjoint(match.parents):
            yield from _files_under(match) if match.is_dir() else [] if MEDIA_NAME.search(match.name) else [match]


def _files_under(top: Path) -> Iterator[Path]:
    seen = set()
    for folder, subfolders, names in os.walk(top, onerror=_raise, followlinks=True):
        if STORE_MARKER in names or (real := os.path.realpath(folder)) in seen:
            subfolders.clear()
            continue
        seen.add(real)
        subfolders[:] = sorted(name for name in subfolders if not _is_passed_over(name))
        paths = (Path(folder, name) for name in names if not (_is_passed_over(name) or MEDIA_NAME.search(name)))
        yield from filter(Path.is_file, paths)


def _is_store(folder: Path) -> bool:
    return (folder / STORE_MARKER).exists()


def _is_passed_over(name: str) -> bool:
    return name.lower().startswith(PASSED_OVER_STARTS) or name.lower().endswith(PASSED_OVER_ENDS)


def _raise(error: OSError) -> None:
    raise error


def name_of(source: object) -> str:
    """What messages and the store call a source."""
    if not isinstance(source, Path):
        return "the table"
    return "standard input" if source == STANDARD_INPUT else os.fsencode(source).decode(errors="replace")
