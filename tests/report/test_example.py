from example.generate import generate
from tests.report.stores import EXAMPLE, event_about
from tests.streams import query

CITIES = {"Delhi": "IN", "Glasgow": "GB", "Nairobi": "KE", "Hobart": "AU", "Toronto": "CA", "Wellington": "NZ"}


def test_the_file_is_what_its_generator_writes():
    assert EXAMPLE.read_text(encoding="utf-8") == generate()


def test_each_story_is_one_event_and_chatter_is_none(example_store):
    stories = {event_about(example_store, word) for word in (*CITIES, "Lyon", "sismo", "whale", "札幌", "القاهرة")}
    assert sorted(stories) == [
        event_id for (event_id,) in query(example_store, "SELECT event_id FROM events ORDER BY 1")
    ]


def test_events_are_in_their_countries(example_store):
    countries = dict(query(example_store, "SELECT event_id, country FROM event_places WHERE is_main"))
    assert {city: countries[event_about(example_store, city)] for city in CITIES} == CITIES
