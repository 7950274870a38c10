import random

import pyarrow as pa
import pyarrow.compute as pc
import pytest

from event_detection.errors import UserError
from event_detection.settings.tags import TagSettings
from event_detection.tags import learn
from event_detection.tags.events import tag_events
from event_detection.tags.past import lessons
from event_detection.tags.version import model_version
from event_detection.text.reading import term_tokens
from event_detection.windows import DAY, HOUR
from tests.streams import START, query, run_records
from tests.tags.questions import questions

NOW = 100 * DAY
COLUMNS = [("time", pa.int64()), ("content", pa.string()), ("tags", pa.list_(pa.string()))]


def tagged(events, past=(), settings=None):
    """`events` maps a key to its time and texts. `past` lists times and texts."""
    rows = [
        {"event": key, "rank": rank, "time": time, "content": text}
        for key, (time, texts) in sorted(events.items())
        for rank, text in enumerate(texts)
    ]
    samples = pa.Table.from_pylist(rows, pa.schema([("event", pa.int64()), ("rank", pa.int64()), *COLUMNS]))
    samples = samples.append_column("terms", term_tokens(samples["content"]).lists())
    stored = pa.Table.from_pylist([{"time": time, "content": text} for time, text in sorted(past)], pa.schema(COLUMNS))

    def history(start, stop):
        return lessons(stored.filter((pc.field("time") >= start) & (pc.field("time") < stop)))

    return [tuple(row.values()) for row in tag_events(samples, settings or TagSettings(), history).to_pylist()]


def floods(time):
    return [(time + n * HOUR // 10, f"river levee breach {n} #Flood") for n in range(6)]


def test_an_event_has_the_hashtags_that_its_snippets_share():
    texts = ["#Flood #SOS", "#flood #sos", "#flood #flood #lunch", *["water"] * 5]
    assert tagged({7: (NOW, texts)}) == [(7, "flood", 3 / 8), (7, "sos", 2 / 8)]
    assert tagged({7: (NOW, texts)}, settings=TagSettings(enabled=False)) == []


@pytest.mark.parametrize(
    ("since", "tags"), [(HOUR, ["flood"]), (3 * DAY, ["flood"]), (0, []), (-DAY, []), (9 * DAY, [])]
)
def test_an_event_without_hashtags_learns_from_the_recent_past_only(since, tags):
    events = {1: (NOW, ["the river broke a levee"] * 3), 2: (NOW + 2 * DAY, ["election tonight"])}
    assert [tag for _, tag, _ in tagged(events, floods(NOW - since))] == tags


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("with_model", [False, True])
def test_tags_do_not_depend_on_the_other_events(monkeypatch, tmp_path, seed, with_model):
    monkeypatch.setattr("event_detection.tags.past.PAST_SNIPPETS", 40)
    monkeypatch.setattr("event_detection.tags.past.SNIPPETS_A_MINUTE", 2)
    rng, rows = random.Random(seed), questions(400, seed).to_pylist()
    moments = [NOW + rng.randrange(rng.choice([HOUR, 20 * DAY])) for _ in rows]
    past = [(time, f"{row['content']} #{row['tags'][0]}") for time, row in zip(moments, rows, strict=True)]
    events = {key: (rng.choice(moments), [row["content"] for row in rng.sample(rows, 2)]) for key in range(12)}
    settings = TagSettings(model=str(tmp_path / "model") * with_model)
    if with_model:
        learn(questions()).save(settings.model)
    together = tagged(events, past, settings)
    assert together
    alone = [
        tagged({key: event}, [each for each in past if each[0] < event[0]], settings) for key, event in events.items()
    ]
    assert together == [row for rows in alone for row in rows]


def test_the_version_follows_the_content_of_the_model(tmp_path):
    settings = TagSettings(model=str(tmp_path / "model"))
    with pytest.raises(UserError, match="apollo tags learn"):
        model_version(settings)
    versions = []
    for seed in (0, 1, 0):
        learn(questions(50, seed)).save(settings.model)
        versions.append(model_version(settings))
    assert versions[0] == versions[2] != versions[1]


def test_a_run_tags_events_from_hashtags_or_from_a_model(tmp_path):
    def burst(hour, text):
        return [{"content": f"{text} w{hour}x{n}", "timestamp": START + hour * 3600 + n * 60} for n in range(40)]

    records = burst(0, "railway platform collapse #Derailed") + burst(72, "railway platform crowded")
    tags = "SELECT list(tag ORDER BY event_id) FROM event_tags"
    run_records(tmp_path / "store", records, detector="pairs")
    assert query(tmp_path / "store", tags) == [(["derailed", "derailed"],)]
    learn(questions()).save(tmp_path / "model")
    run_records(tmp_path / "store", [], detector="pairs", tags={"model": str(tmp_path / "model")})
    assert query(tmp_path / "store", tags) == [(["trains", "trains"],)]
