"""Annotation comparison on copies of the cord19 corpus: exact against bratiaa, and how partial matching grows."""

import shutil
from pathlib import Path

from benchmarks.timing import APOLLO, compare, data_folder


def main(work: Path) -> None:
    tenth, whole = copies(work, 10), copies(work, 100)
    ours = [APOLLO, "annotations", "compare"]
    if bratiaa := shutil.which("brat-iaa"):
        compare("exact, 10,000 documents", [*ours, whole], [bratiaa, "--silent", whole], "bratiaa", repeats=1)
    else:
        print("brat-iaa is not on the PATH, so exact matching is not compared with it.")
    partial = [*ours, "--match", "partial"]
    compare("partial, 10,000 documents", [*partial, whole], [*partial, tenth], "1,000 documents", repeats=1)


def copies(work: Path, number: int) -> Path:
    corpus, project = data_folder() / "brat" / "cord19", work / f"cord19-{number}"
    for file in corpus.glob("*/*"):
        folder = project / file.parent.name
        folder.mkdir(parents=True, exist_ok=True)
        for copy in range(number):
            shutil.copyfile(file, folder / f"{copy:03}-{file.name}")
    shutil.copyfile(corpus / "annotation.conf", project / "annotation.conf")
    return project
