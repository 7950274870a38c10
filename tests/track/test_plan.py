import pyarrow as pa

from event_detection.pipeline.ingest import ingest
from event_detection.pipeline.plan import plan
from event_detection.settings.load import load_settings
from event_detection.store.writer import writing
from tests.streams import HOUR, START


def test_long_texts_make_smaller_batches(db, tmp_path):
    lengths = [20] * 4 + [200] * 4
    rows = [
        {"content": f"{number:0{length}}", "timestamp": START + hour * HOUR}
        for hour, length in enumerate(lengths)
        for number in range(10)
    ]
    settings = load_settings(resources={"batch_snippets": 40})
    ingest(db, tmp_path, [pa.Table.from_pylist(rows)], settings)
    with writing(tmp_path, db) as store:
        batches = plan(store, settings, "", (START + 9 * HOUR) * 10**6).batches
    assert [(len(batch.span), batch.snippets) for batch in batches] == [(4, 40), (2, 20), (1, 10), (1, 10)]
