"""The original commands' one input file."""

import pyarrow as pa

from event_detection.database import Database
from event_detection.ingest.reading import read_inputs
from event_detection.ingest.rejects_log import log_rejects
from event_detection.ingest.sources import require_files
from event_detection.settings.input import InputSettings


def read_in_order(db: Database, file: str, settings: InputSettings, *, require_time: bool) -> pa.Table:
    """The columns `content` and `timestamp` (UNIX seconds), in the file's order."""
    read_inputs(db, require_files([file]), settings, require_time=require_time)
    log_rejects(db)
    return db.table("original/records")
