import gc
import re
import subprocess
import sys
from datetime import date

import pandas as pd
import pyarrow as pa
import pytest

import event_detection
from event_detection import UserError, open_store, run
from tests.report.stores import PROJECT, event_about, page_contents, posts
from tests.streams import write_jsonl

RECORDS = posts(0, ["volcano erupts island"], 30) + posts(3, ["ferry strike begins"], 40)


def frame():
    return pd.DataFrame(RECORDS).assign(timestamp=lambda posts: pd.to_datetime(posts.timestamp, unit="s"))


def test_every_kind_of_source_gives_the_same_events(tmp_path):
    expected = run(write_jsonl(tmp_path, RECORDS), detector="pairs").events()
    assert list(expected.headline) == ["ferry strike begins", "volcano erupts island"]
    assert expected.first_seen[1] == pd.Timestamp("2023-11-15", tz="UTC")
    assert sorted(expected.keywords[1]) == ["erupts", "island", "volcano"]
    sources = [
        frame().set_index("timestamp").rename_axis(None),
        frame().assign(note=[1, "two"] * 35),
        [pa.Table.from_pylist(RECORDS[:10]), str(write_jsonl(tmp_path, RECORDS[10:]))],
    ]
    for source in sources:
        pd.testing.assert_frame_equal(run(source, detector="pairs").events(), expected)


def test_rows_in_another_order_add_nothing(tmp_path):
    run(frame(), tmp_path / "store", detector="pairs")
    store = run(frame().sample(frac=1, random_state=0), tmp_path / "store", detector="pairs")
    assert store.query("SELECT count(*) AS n FROM snippets").n[0] == len(RECORDS)


def test_a_temporary_store_goes_with_its_object():
    store = run(frame(), detector="pairs")
    path = store.path
    assert path.is_dir()
    del store
    gc.collect()
    assert not path.exists()


def test_filters_and_report(example_store, tmp_path):
    store = open_store(example_store)
    flood = store.events("clyde", tag="flood", place="GB", start=date(2025, 3, 10), end=pd.Timestamp("2025-03-11"))
    assert list(flood.event_id) == [event_about(example_store, "Glasgow")]
    assert len(store.snippets(flood.event_id[0])) == flood.snippets[0]
    assert store.events("no such thing").empty
    assert page_contents(store.report(tmp_path / "day.html", start="2025-03-12"))["is_excerpt"]


def test_former_ids_lead_to_the_merged_event(merged):
    path, former, current = merged
    store = open_store(path)
    assert len(store.snippets(former)) == 120
    timeline = store.timeline(former)
    assert (set(timeline.event_id), list(timeline.new_snippets)) == ({current}, [30, 40, 50])


def test_ids_are_never_rounded(example_store):
    ids = open_store(example_store).query("SELECT unnest([$id, NULL]) AS id", {"id": 2**63 - 1}).id
    assert int(ids[0]) == 2**63 - 1


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda store: open_store(store.path / "none"), "no store"),
        (lambda store: store.query("FROM evnts"), "evnts"),
        (lambda store: store.events(start="soon"), "not a time"),
        (lambda store: store.events(sort="best"), "score, size, newest"),
        (lambda store: store.snippets("1"), "no event 1"),
        (lambda _: run(42), "Cannot read"),
        (lambda _: run(frame(), windw="1h"), "unknown setting windw"),
    ],
)
def test_mistakes_are_explained(example_store, mistake, words):
    with pytest.raises(UserError, match=words):
        mistake(open_store(example_store))


def test_importing_the_package_loads_nothing_heavy():
    check = "import sys, event_detection; assert not {'duckdb', 'pandas', 'numpy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
    assert not hasattr(event_detection, "nothing")


def test_the_manuals_code_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "example").symlink_to(PROJECT / "example")
    names = {}
    for code in re.findall(r"```python\n(.*?)```", (PROJECT / "docs" / "python.md").read_text(encoding="utf-8"), re.S):
        exec(code, names)
    assert len(names["events"]) >= 10
    assert (tmp_path / "march.html").exists()


def test_values_from_a_result_serve_as_parameters(example_store):
    store = open_store(example_store)
    ids = store.query("SELECT snippet_id FROM snippets ORDER BY 1 LIMIT 3").snippet_id
    assert list(store.query("FROM snippets WHERE snippet_id = ?", [ids[0]]).snippet_id) == [ids[0]]
    assert set(store.query("FROM snippets WHERE snippet_id IN $ids", {"ids": ids}).snippet_id) == set(ids)
    assert store.events(tag=None).equals(store.events())


def test_half_an_emoji_in_a_frame_stops_nothing():
    texts = pd.Series(["whole 🔥", "cut \ud83d"], dtype=object)
    store = run(pd.DataFrame({"text": texts, "timestamp": [1700000000, 1700000001]}))
    assert list(store.query("SELECT content FROM snippets ORDER BY timestamp").content) == ["whole 🔥", "cut \ufffd"]
