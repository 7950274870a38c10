"""A model and its file: Parquet with a row for each rule, and the rest as JSON in its metadata."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq

from event_detection.errors import UserError
from event_detection.store.files import replacing

METADATA_KEY = b"apollo.tags"
FORMAT = 1


class Tag(msgspec.Struct):
    name: str
    count: int
    # The texts that mention the name, and those of them that have the tag.
    mentions: int
    tagged_mentions: int


class Weighing(msgspec.Struct):
    """How clues add up to a confidence, and the least confidence that earns a tag."""

    weights: dict[str, float]
    threshold: float
    # Micro-F1 on the validation texts, or None if they were too few.
    f1: float | None


class Summary(msgspec.Struct):
    # The texts learned from, and the records left out for having no tags or being unreadable.
    texts: int
    untagged: int
    rejected: int
    tags: list[Tag]
    weighing: Weighing
    format: int = FORMAT


@dataclass(frozen=True)
class TagModel:
    # `words`, and the columns of sql/tags/rules.sql. The rules of one antecedent are adjacent.
    rules: pa.Table
    summary: Summary

    @classmethod
    def check_target(cls, path: str | Path) -> None:
        """Models and inputs are both Parquet, so a slip must not let one replace the other."""
        if Path(path).is_file() and Path(path).stat().st_size:
            with suppress(pa.ArrowException):
                if METADATA_KEY in (pq.read_metadata(path).metadata or {}):
                    return
            raise UserError(f"{path} exists and is no tag model. Remove it, or choose another name.")

    def save(self, path: str | Path) -> None:
        self.check_target(path)
        table = self.rules.replace_schema_metadata({METADATA_KEY: msgspec.json.encode(self.summary)})
        with replacing(Path(path)) as partial:
            pq.write_table(table, partial, compression="zstd")

    @classmethod
    def load(cls, path: str | Path) -> "TagModel":
        if not Path(path).is_file():
            raise UserError(f"{path}: there is no such tag model. `apollo tags learn FILE -o MODEL` writes one.")
        try:
            with pq.ParquetFile(path) as file:
                summary = msgspec.json.decode((file.metadata.metadata or {})[METADATA_KEY], type=Summary)
                rules = file.read()
        except (pa.ArrowException, OSError, KeyError, msgspec.DecodeError) as error:
            raise UserError(f"{path} cannot be read as a tag model. `apollo tags learn` writes one.") from error
        if summary.format != FORMAT:
            raise UserError(f"{path} is a tag model of another version. Learn it again with `apollo tags learn`.")
        return cls(rules, summary)
