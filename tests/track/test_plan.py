import pyarrow as pa
import pytest

from event_detection.pipeline.ingest import ingest
from event_detection.pipeline.plan import plan
from event_detection.settings.load import load_settings
from event_detection.store.writer import writing
from tests.streams import HOUR, START


@pytest.mark.parametrize(
    ("detector", "lengths", "windows"),
    [
        ("stories", [20] * 4 + [200] * 4, [4, 2, 1, 1]),
        ("stories", [20] * 7, [3, 3, 1]),
        ("pairs", [20] * 6, [5, 1]),
    ],
    ids=["long texts make smaller ones", "they are even", "pairs takes larger ones"],
)
def test_batches_end_with_one_window(detector, lengths, windows, db, tmp_path):
    rows = [
        {"content": f"{number:0{length}}", "timestamp": START + hour * HOUR}
        for hour, length in enumerate(lengths)
        for number in range(10)
    ]
    settings = load_settings(detector=detector, resources={"batch_snippets": 40})
    ingest(db, tmp_path, [pa.Table.from_pylist(rows)], settings)
    with writing(tmp_path, db) as store:
        batches = plan(store, settings, "", (START + 9 * HOUR) * 10**6).batches
    assert [(len(batch.span), batch.snippets) for batch in batches] == [(count, 10 * count) for count in windows]
