import random

import pyarrow as pa
import pytest

from event_detection.pipeline import history as module
from event_detection.pipeline.history import TaggedHistory
from event_detection.pipeline.ingest import ingest
from event_detection.settings.load import load_settings
from event_detection.store.writer import writing
from event_detection.tags.past import MINUTE, lessons, thinned
from event_detection.windows import SECOND
from tests.streams import START


@pytest.mark.parametrize("seed", range(6))
def test_what_is_kept_of_the_batches_equals_what_is_stored(seed, db, tmp_path, monkeypatch):
    rng, origin = random.Random(seed), START * SECOND
    monkeypatch.setattr(module, "MAX_KEPT_ROWS", [15, 10_000][seed % 2])
    rows = [
        {
            "content": f"river {number} {rng.choice(['', '#Flood', 'C#'])}",
            "tags": rng.choice([None, None, ["storm"]]),
            "timestamp": START + rng.randrange(600),
        }
        for number in range(200)
    ]
    ingest(db, tmp_path, [pa.Table.from_pylist(rows)], load_settings())
    with writing(tmp_path, db) as store:
        store.expose("snippets")
        history, stop = TaggedHistory(store), origin + 200 * SECOND
        for _ in range(8):
            start, stop = stop, stop + rng.randint(1, 100) * SECOND
            batch = db.table("store/batch", start=start, stop=stop, size=MINUTE, first_window=0)
            history.note(start, stop, batch)
            if rng.random() < 0.7:
                since, until = origin + rng.randrange(3) * MINUTE, rng.randint(origin + 3 * MINUTE, stop)
                stored = lessons(db.table("store/tagged_snippets", start=since, stop=until))
                assert thinned(history(since, until)).to_pylist() == stored.to_pylist() != []
