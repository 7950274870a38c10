from datetime import datetime
from xml.etree import ElementTree

from event_detection.publish import feed
from tests.report.stores import MARKUP, posts
from tests.streams import query, run_records

ATOM = "{http://www.w3.org/2005/Atom}"


def entries(store):
    found = ElementTree.parse(store / "feed.atom").findall(f"{ATOM}entry")
    return [{field.tag.removeprefix(ATOM): field.get("href", field.text) for field in entry} for entry in found]


def test_each_event_is_an_entry_newest_first(example_store):
    found = entries(example_store)
    headlines = query(example_store, "SELECT 'report.html#event=' || event_id, headline FROM events")
    assert {entry["link"]: entry["title"] for entry in found} == dict(headlines)
    dates = [datetime.fromisoformat(entry["updated"]) for entry in found]
    assert dates == sorted(dates, reverse=True)
    assert len({entry["id"] for entry in found}) == len(found)


def test_an_entry_keeps_its_id_as_its_event_grows_and_leaves_after_two_days(tmp_path):
    store = tmp_path / "store"
    run_records(store, posts(0, ["volcano erupts island"], 30), detector="pairs")
    [first] = entries(store)
    run_records(store, posts(1, ["volcano erupts island", "ferry strike begins"], 30), detector="pairs")
    assert [entry["id"] == first["id"] for entry in entries(store)] == [False, True]
    for hour in (60, 61):
        run_records(store, posts(hour, ["meteor lights sky"], 30), detector="pairs")
    assert [entry["title"] for entry in entries(store)] == ["meteor lights sky"]


def test_a_backfill_gives_only_the_latest(tmp_path, monkeypatch):
    monkeypatch.setattr(feed, "MOST_ENTRIES", 1)
    records = posts(0, ["volcano erupts island"], 30) + posts(9, ["ferry strike begins"], 30)
    run_records(tmp_path / "store", records, detector="pairs")
    assert [entry["title"] for entry in entries(tmp_path / "store")] == ["ferry strike begins"]


def test_awkward_snippets_stay_text(awkward_store):
    [entry] = entries(awkward_store)
    assert MARKUP in entry["title"]
    assert MARKUP in entry["content"]
