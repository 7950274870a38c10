import json

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from event_detection.places.events import locate_events
from event_detection.places.land import land_grid
from tests.streams import START, query, run_records

SCHEMA = pa.schema([("event", pa.int64()), ("rank", pa.int64()), ("content", pa.string())])
EVENTS = {
    1: ["Strong earthquake in Bali, Indonesia", "Bali quake damages hotels", "Stay safe #PrayForBali"],
    2: ["New phone goes on sale", "The new phone, reviewed"],
    3: ["Tornado hits Paris", "Tornado damage in Paris and Lamar County, Texas"],
    4: ["Rates rise again", "Bank lifts rates", "Rates are up", "Higher rates ahead", "Rates rise, as in Japan"],
    5: ["Russia launches drone attack in Ukraine", "Ukraine downs drones from Russia"],
    1 << 45: ["Protesters march in Santiago, Chile"],
}


def locate(events, settings):
    rows = [
        {"event": event, "rank": rank, "content": text} for event in events for rank, text in enumerate(EVENTS[event])
    ]
    return locate_events(pa.Table.from_pylist(rows, SCHEMA), settings)


def test_events_get_their_main_place_or_none(settings):
    places = locate(EVENTS, settings).to_pylist()
    assert [(each["event"], each["name"], each["country"]) for each in places if each["is_main"]] == [
        (1, "Bali", "ID"),
        (3, "Paris", "US"),
        (5, "Ukraine", "UA"),
        (1 << 45, "Santiago", "CL"),
    ]
    assert [each["name"] for each in places if each["event"] == 1] == ["Bali", "Indonesia"]
    assert all(settings.min_confidence <= each["confidence"] <= 1 for each in places)


@given(events=st.sets(st.sampled_from(list(EVENTS))))
def test_other_events_change_nothing(settings, events):
    everything, some = locate(EVENTS, settings), locate(sorted(events), settings)
    assert some.to_pylist() == [each for each in everything.to_pylist() if each["event"] in events]
    assert some.schema == everything.schema


@pytest.mark.parametrize(("enabled", "names"), [(True, [("Indonesia",)]), (False, [])])
def test_places_can_be_turned_off(enabled, names, tmp_path):
    posts = [{"content": "Strong earthquake in Indonesia", "timestamp": START + second} for second in range(10)]
    run_records(tmp_path / "store", posts, detector="pairs", places={"enabled": enabled})
    assert query(tmp_path / "store", "SELECT name FROM event_places") == names


def test_towns_draw_the_land():
    grid = land_grid(2)
    paris, atlantic = ((49 + 90) // 2, (3 + 180) // 2), ((31 + 90) // 2, (-41 + 180) // 2)
    assert grid.shape == (90, 180)
    assert grid[paris]
    assert not grid[atlantic]


@pytest.fixture(scope="module")
def store(apollo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    stories = ["Ferry capsizes near Lisbon, Portugal", "Chess champion resigns title"]
    posts = [
        {"timestamp": f"2024-03-01T10:{minute:02}:00Z", "content": f"{story} {minute}"}
        for story in stories
        for minute in range(12)
    ]
    (folder / "posts.json").write_text(json.dumps(posts))
    (folder / "config.toml").write_text('detector = "pairs"')
    apollo("run", folder / "posts.json", "--store", folder / "store", "--config", folder / "config.toml")
    return folder / "store"


def test_a_store_exports_geojson(apollo, store):
    def export(*options):
        collection = json.loads(apollo("places", "export", "--store", store, *options).stdout)
        assert collection["type"] == "FeatureCollection"
        return collection["features"]

    main, other = export()
    assert main["geometry"] == {"type": "Point", "coordinates": pytest.approx([-9.14, 38.72], abs=0.05)}
    assert main["properties"]["first_seen"].startswith("2024-03-01T10:")
    assert "Ferry" in main["properties"]["headline"]
    assert (other["properties"]["name"], other["properties"]["is_main"]) == ("Portugal", False)
    assert export("--main-only", "--from", "2024-03-01") == [main]
    assert export("--to", "2024-03-01") == export("--from", "2024-03-02") == []
