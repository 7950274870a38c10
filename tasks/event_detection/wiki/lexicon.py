"""The lexicon: one Parquet file, which DuckDB scans for the phrases at hand.

A row is a phrase: its `key`, whether it is a `title`, its `anchor` probability, and the whole file's `version`.
"""

import shlex
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from event_detection.arrays import Bools, Floats, to_numpy, to_table
from event_detection.database import Database
from event_detection.errors import UserError
from event_detection.wiki.phrases import Keys, keys_of

# The number changes whenever phrases get other keys.
FILE_NAME = "lexicon-1.parquet"
TITLES_URL = "https://dumps.wikimedia.org/enwiki/latest/enwiki-latest-all-titles-in-ns0.gz"


def lexicon_version(folder: Path) -> str:
    """A digest of the lexicon's content."""
    try:
        with pq.ParquetFile(folder / FILE_NAME) as file:
            return str(next(file.iter_batches(1, columns=["version"]))["version"][0].as_py())
    except (FileNotFoundError, pa.ArrowInvalid) as error:
        raise UserError(
            f"The segments detector needs Wikipedia's titles, and {folder} has none. Download {TITLES_URL}\n"
            f"and run: apollo wiki import {TITLES_URL.rpartition('/')[2]} --store {shlex.quote(str(folder.parent))}"
        ) from error


class Lexicon:
    def __init__(self, folder: Path) -> None:
        self.path = str(folder / FILE_NAME)

    def are_titles(self, db: Database, keys: Keys) -> Bools:
        wanted = to_table(position=np.arange(len(keys), dtype=np.uint32), key=keys)
        found = np.zeros(len(keys), bool)
        found[to_numpy(db.table("wiki/known_titles", lexicon=self.path, wanted=wanted)["position"])] = True
        return found

    def anchor_probabilities(self, db: Database, phrases: Sequence[str]) -> Floats:
        """0 for a phrase that no page links."""
        wanted = to_table(position=np.arange(len(phrases)), key=keys_of(phrases))
        known = db.table("wiki/known_anchors", lexicon=self.path, wanted=wanted)
        probabilities = np.zeros(len(phrases))
        probabilities[to_numpy(known["position"])] = to_numpy(known["anchor"])
        return probabilities
