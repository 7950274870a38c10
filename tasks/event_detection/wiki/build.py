"""Builds the lexicon from Wikimedia's files, and puts it in place at one stroke."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from event_detection.arrays import to_table
from event_detection.database import Database
from event_detection.errors import UserError
from event_detection.store.files import replacing
from event_detection.wiki.anchors import read_anchors
from event_detection.wiki.articles import count_anchors
from event_detection.wiki.lexicon import FILE_NAME
from event_detection.wiki.phrases import Keys
from event_detection.wiki.titles import read_titles


@dataclass(frozen=True)
class Imported:
    titles: int
    anchors: int


def import_lexicon(
    db: Database,
    folder: Path,
    titles: Sequence[Path],
    articles: Path | None = None,
    anchors: Path | None = None,
    progress: Callable[[str], object] = lambda message: None,
) -> Imported:
    """Replace the lexicon in `folder`. Of several probabilities for one phrase, the highest stands."""
    # The table comes first, so that a slip in it shows before the hours that a dump takes.
    parts = [(np.zeros(0, np.uint64), np.zeros(0)), *(read_anchors(anchors) if anchors else ())]
    title_keys = _title_keys(titles, progress)
    if articles:
        parts.append(count_anchors(articles, title_keys, lambda pages: progress(f"{articles}: {pages:,} articles")))
    anchor_keys, probabilities = map(np.concatenate, zip(*parts, strict=True))

    db.create(
        "phrases",
        "wiki/phrases",
        titles=to_table(key=title_keys),
        anchors=to_table(key=anchor_keys, anchor=probabilities),
    )
    [(title_count, anchor_count, version)] = db.rows("wiki/totals")
    with replacing(folder / FILE_NAME) as partial:
        db.write(partial, "wiki/lexicon", digest=version)
    return Imported(title_count, anchor_count)


def _title_keys(paths: Sequence[Path], progress: Callable[[str], object]) -> Keys:
    """Sorted and distinct: eight bytes a title."""
    blocks = []
    for path in paths:
        count = 0
        for block in read_titles(path):
            blocks.append(block)
            count += len(block)
            progress(f"{path}: {count:,} titles")
        if not count:
            raise UserError(f"{path} holds no titles. Use Wikimedia's all-titles-in-ns0.gz.")
    keys: Keys = np.concatenate(blocks)
    keys.sort()
    return keys.compress(np.append(True, keys[1:] != keys[:-1]))
