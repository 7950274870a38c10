"""A brat project: a folder for each annotator, with the same documents under the same names."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from event_detection.annotations.document import Document, Problem
from event_detection.annotations.offsets import drop_unseen
from event_detection.annotations.standoff import read_document
from event_detection.errors import UserError
from event_detection.textfiles import read_text

SYMMETRIC = re.compile(r"^[ \t]*([^#\s]\S*)[ \t].*<REL-TYPE>:\S*\bsymmetric", re.MULTILINE)
PROBLEMS_SHOWN = 20


class Project:
    """Reads one document at a time, so memory does not grow with the corpus."""

    def __init__(self, folder: str | Path, gold: str | None, annotators: Sequence[str], skip_faulty: bool) -> None:
        self.folder = Path(folder)
        self.skip_faulty = skip_faulty
        if not self.folder.is_dir():
            raise UserError(f"{folder} is no folder. Give the one that holds a folder for each annotator.")
        folders = sorted(each for each in self.folder.iterdir() if each.is_dir() and not is_hidden(each.name))
        self.files = {each.name: files for each in folders if (files := annotation_files(each))}
        for who in filter(None, (gold, *annotators)):
            if self.files and who not in self.files:
                raise UserError(f"{folder} has no annotator {who!r}. Choose from: {', '.join(self.files)}.")
        self.annotators = [who for who in self.files if not annotators or who in (gold, *annotators)]
        self.files = {who: self.files[who] for who in self.annotators}
        if len(self.annotators) < 2:
            raise UserError(
                f"{folder} must hold a folder of .ann files for each of at least two annotators. "
                f"Found: {', '.join(self.annotators) or 'none'}."
            )
        self.documents = sorted({name for files in self.files.values() for name in files})
        configurations = [path for each in (self.folder, *folders) if (path := each / "annotation.conf").is_file()]
        self.symmetric_types = frozenset(name for path in configurations for name in SYMMETRIC.findall(read_text(path)))
        # Filled by `read`.
        self.problems: list[Problem] = []
        self.skipped: list[str] = []

    def missing(self) -> dict[str, list[str]]:
        """The documents that each annotator lacks."""
        lacking = {who: [name for name in self.documents if name not in files] for who, files in self.files.items()}
        return {who: names for who, names in lacking.items() if names}

    def read(self) -> Iterator[tuple[str, dict[str, Document]]]:
        """Each document's name and its versions by annotator. Faults stop the reading at its end, all in one list."""
        self.problems, self.skipped = [], []
        for name in self.documents:
            paths = {who: files[name] for who, files in self.files.items() if name in files}
            texts = self.text_files(name, paths)
            versions = {who: read_document(path, texts.get(who)) for who, path in paths.items()}
            problems = [problem for version in versions.values() for problem in version.problems]
            problems += align_texts(versions, texts)
            self.problems += problems
            if any(problem.fatal for problem in problems):
                self.skipped.append(name)
            else:
                yield name, versions
        if self.skipped and not self.skip_faulty:
            faults = [problem for problem in self.problems if problem.fatal]
            raise UserError(f"{list_problems(faults)}\nMend this, or leave such documents out with --skip-faulty.")

    def text_files(self, name: str, paths: dict[str, Path]) -> dict[str, Path]:
        """Each annotator's own .txt, or else one that the project keeps for all."""
        own = {who: text for who, path in paths.items() if (text := path.with_suffix(".txt")).is_file()}
        if len(own) == len(paths):
            return own
        spare = [*own.values(), *filter(Path.is_file, [self.folder / f"{name}.txt"])]
        return {who: own.get(who, spare[0]) for who in paths} if spare else {}


def annotation_files(folder: Path) -> dict[str, Path]:
    """The .ann files under a folder by document name, which macOS spells with separate accents."""
    found = {}
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not is_hidden(name)]
        here = Path(parent)
        prefix = "".join(f"{part}/" for part in here.relative_to(folder).parts)
        for file in files:
            if file.lower().endswith(".ann") and not is_hidden(file):
                found[unicodedata.normalize("NFC", prefix + file[: -len(".ann")])] = here / file
    return found


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def align_texts(versions: dict[str, Document], files: dict[str, Path]) -> list[Problem]:
    """Make offsets comparable where texts differ only in how they were saved, and report any other difference."""
    if len({version.text for version in versions.values()}) == 1:
        return []
    for version in versions.values():
        drop_unseen(version)
    (first, expected), *others = [(who, (version.text or "").rstrip()) for who, version in versions.items()]
    problems = []
    for who, text in others:
        if text != expected:
            line = next(n for n, (a, b) in enumerate(zip_longest(text.split("\n"), expected.split("\n")), 1) if a != b)
            problems.append(Problem(str(files[who]), line, f"the text differs from {files[first]} from this line on"))
    return problems


def list_problems(problems: list[Problem]) -> str:
    lines = [str(problem) for problem in problems[:PROBLEMS_SHOWN]]
    if len(problems) > PROBLEMS_SHOWN:
        lines.append(f"... and {len(problems) - PROBLEMS_SHOWN} more, which `apollo annotations json` lists.")
    return "\n".join(lines)
