"""What every reader delivers."""

from dataclasses import dataclass, field
from enum import Enum, auto

import pyarrow as pa

from event_detection.arrays import Ints
from event_detection.ingest.mapping import Mapping


class Form(Enum):
    # One column, `record`, of JSON texts.
    JSON = auto()
    # Columns of text, as a spreadsheet shows them.
    SHEET = auto()
    # Columns of any type.
    TYPED = auto()


@dataclass
class Rows:
    """Some records of a file, and the position and reason of those among them that could not be made out."""

    table: pa.Table
    positions: Ints
    rejects: list[tuple[int, str]] = field(default_factory=list)


@dataclass(frozen=True)
class Chunk:
    # The kind of file, for the report.
    kind: str
    form: Form
    mapping: Mapping
    rows: Rows
