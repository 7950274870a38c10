"""Texts from any input that the pipeline reads. They need no time."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

import pyarrow as pa

from event_detection.database import Database
from event_detection.errors import UserError
from event_detection.ingest.reading import SourceReport, read_inputs
from event_detection.ingest.sources import find_files
from event_detection.settings.input import InputSettings

Source: TypeAlias = str | Path | Sequence[str | Path] | pa.Table


def read_source(db: Database, source: Source, settings: InputSettings) -> list[SourceReport]:
    """Afterwards sql/tags/input_texts.sql and input_rows.sql give the texts."""
    if hasattr(source, "__arrow_c_stream__"):
        return read_inputs(db, [pa.table(source)], settings, require_time=False)
    names = [source] if isinstance(source, str | Path) else source
    if not (files := find_files(names)):
        raise UserError(f"There is no file to read in {', '.join(map(str, names))}.")
    return read_inputs(db, files, settings, require_time=False)
