from itertools import count

import pytest

from event_detection.database import connect
from event_detection.ingest.reading import read_inputs
from event_detection.settings.input import InputSettings
from tests.ingest.files import Result


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Reads each text or bytes as a file without a telling name, and paths and tables as they are."""
    folder, numbers = tmp_path_factory.mktemp("inputs"), count()

    def as_source(content):
        if not isinstance(content, str | bytes):
            return content
        path = folder / f"posts{next(numbers)}"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def read_all(*contents, require_time=True, keep_going=False, **settings):
        sources = list(map(as_source, contents))
        reports = read_inputs(db, sources, InputSettings(**settings), require_time=require_time, keep_going=keep_going)
        result = db.connection.sql("FROM incoming ORDER BY source_no, position")
        rows = [dict(zip(result.columns, row, strict=True)) for row in result.fetchall()]
        return Result(reports, rows, db.connection.sql("SELECT position, reason FROM incoming_rejects").fetchall())

    with connect() as db:
        yield read_all


@pytest.fixture
def small_blocks(monkeypatch):
    """Makes a file of a few kilobytes stream as a large one does."""
    monkeypatch.setattr("event_detection.ingest.readers.streams.BLOCK_BYTES", 701)
    monkeypatch.setattr("event_detection.ingest.staging.BATCH_BYTES", 6000)
    monkeypatch.setattr("event_detection.ingest.readers.json_structure.STRETCH_BYTES", 97)
