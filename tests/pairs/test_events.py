import json

import pytest

from event_detection.errors import UserError
from tests.streams import HOUR, START, assert_consistent, query, run_records


def posts(hour, text, count):
    return [{"content": text, "timestamp": START + hour * HOUR + second} for second in range(count)]


def test_an_event_keeps_its_id_and_closes(tmp_path):
    store = tmp_path / "store"
    run_records(store, posts(0, "volcano erupts", 10), detector="pairs")
    assert query(store, "SELECT event_id, status FROM events") == [("20231115-0000-1", "new")]
    run_records(store, posts(1, "volcano erupts again", 1), detector="pairs")
    assert query(store, "SELECT event_id, status, snippets FROM events") == [("20231115-0000-1", "active", 11)]
    run_records(store, posts(2, "something else", 1), detector="pairs")
    assert query(store, "SELECT status, headline FROM events") == [("closed", "volcano erupts")]
    assert query(store, "SELECT new_snippets, total_snippets FROM timeline ORDER BY window_start") == [
        (10, 10),
        (1, 11),
    ]


def test_the_old_id_leads_to_the_survivor_and_shared_snippets_count_once(tmp_path):
    store, both = (
        tmp_path / "store",
        {"detector": "pairs", "pairs": {"similarity_threshold": 0.5, "significance_threshold": 100}},
    )
    shared = "bridge collapse river rescue"
    run_records(store, posts(0, "bridge collapse", 100) + posts(0, "river rescue", 100) + posts(0, shared, 60), **both)
    assert query(store, "SELECT snippets FROM events") == [(160,), (160,)]
    run_records(store, posts(1, shared, 90) + posts(2, shared, 90), **both)
    assert query(store, "SELECT event_id, snippets FROM events") == [("20231115-0000-1", 440)]
    assert query(store, "SELECT event_id FROM event_aliases WHERE alias_id = '20231115-0000-2'") == [
        ("20231115-0000-1",)
    ]
    assert_consistent(store)


def test_timelines_list_each_window_s_new_snippets_as_text(tmp_path):
    store, long = tmp_path / "store", "volcano erupts \x1b[2J" + " ash" * 40
    run_records(store, posts(0, "volcano erupts", 10) + posts(1, long, 1), detector="pairs")
    text = (store / "timelines/2023-11-15.txt").read_text()
    assert text.count("volcano erupts\n") == 10
    assert text.count("ash") == 40
    assert "\x1b" not in text
    assert max(map(len, text.splitlines())) == 79
    entries = json.loads((store / "timelines/2023-11-15.json").read_text())
    assert [(each["window_start"], len(each["snippet_ids"])) for each in entries] == [
        ("2023-11-15T00:00:00Z", 10),
        ("2023-11-15T01:00:00Z", 1),
    ]
    assert entries[0]["word_pairs"] == [["erupts", "volcano"]]


def test_a_pasted_article_does_not_blow_up_the_pairs(tmp_path):
    article = " ".join(f"word{number}" for number in range(3000))
    run_records(tmp_path / "store", posts(0, article, 10), detector="pairs")
    assert query(tmp_path / "store", "SELECT count(*) FROM boxes") == [(64 * 63 // 2,)]


def test_a_run_that_finds_nothing_says_what_to_try(tmp_path, apollo):
    (tmp_path / "few.json").write_text(json.dumps(posts(0, "volcano erupts", 2)))
    result = apollo("run", tmp_path / "few.json", "--store", tmp_path / "store", "--detector", "pairs")
    assert "significance_threshold" in result.stderr
    assert json.loads((tmp_path / "store/timelines/2023-11-15.json").read_text()) == []


@pytest.mark.parametrize("hours", [(1, 1), (1, 2)])
def test_too_many_overlaps_are_refused_and_the_cure_works(tmp_path, monkeypatch, hours):
    # Five words open ten boxes, which overlap in 45 ways.
    monkeypatch.setattr("event_detection.detectors.pairs.boxes.MAX_OVERLAPS", 60)
    store, texts = tmp_path / "store", ["volcano erupts above sleeping town", "river floods seven lowland farms"]
    settings = {"detector": "pairs", "stopwords": tmp_path / "none.txt"}
    settings["stopwords"].write_text("the")
    records = [record for hour, text in zip(hours, texts, strict=True) for record in posts(hour, text, 10)]
    with pytest.raises(UserError, match=r"more than 60 ways.*max_words"):
        run_records(store, records + posts(2, texts[0], 1), **settings)
    run_records(store, [], **settings, pairs={"max_words": 3})
    assert query(store, "SELECT snippets FROM events ORDER BY ALL") == [(10,), (11,)]
