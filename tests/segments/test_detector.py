import json
import random

import pytest

from event_detection.detectors.segments.detector import SegmentsDetector
from event_detection.windows import HOUR
from tests.segments.driver import DEFAULTS, HOURLY, Post, batch_of, detect, in_order
from tests.streams import invented_words, query
from tests.wiki.lexicons import make_lexicon

WORDS = invented_words(random.Random(0), 300)
QUAKE, FIRE, BOT = "earthquake strikes lisbon harbour", "wildfire reaches athens suburb", "sensor reading utc"


@pytest.fixture
def lexicon(db, tmp_path):
    return make_lexicon(db, tmp_path, WORDS + f"{QUAKE} {FIRE} {BOT}".split(), {"lisbon": 0.9})


def posts_of(text, hour, count, start=0.0, stop=1.0, **fields):
    rng = random.Random(f"{text} {hour}")
    times = [int((hour + rng.uniform(start, stop)) * HOUR) for _ in range(count)]
    return [Post(" ".join([text, *rng.sample(WORDS, 2)]), time, **fields) for time in times]


def stream(hours, *stories):
    """Chatter and a bot in every hour, and these stories."""
    steady = [post for hour in hours for post in posts_of("", hour, 40) + posts_of(BOT, hour, 20)]
    return in_order(steady + [post for story in stories for post in story])


def events_in(db, lexicon, posts):
    """Each event's first keywords and windows."""
    events = {}
    for window, event, keywords, _ in detect(db, lexicon, posts)[0]["sightings"]:
        events.setdefault(event, (" ".join(sorted(keywords[:4])), []))[1].append(window)
    return sorted(events.values())


def words(text):
    return " ".join(sorted(text.split()))


def test_a_steady_stream_has_no_event_even_at_its_start(db, lexicon):
    assert events_in(db, lexicon, stream(range(30))) == []


def test_the_first_window_is_compared_with_itself(db, lexicon):
    posts = stream([0], posts_of(QUAKE, 0, 100, 0.4, 0.6))
    assert events_in(db, lexicon, posts) == [(words(QUAKE), [0])]


def test_a_short_past_is_enough_for_a_large_burst(db, lexicon):
    assert events_in(db, lexicon, stream([0, 1], posts_of(QUAKE, 1, 500))) == [(words(QUAKE), [1])]


def test_an_event_keeps_its_id_gains_stragglers_and_ends(db, lexicon):
    quake = [posts_of(QUAKE, hour, count) for hour, count in [(5, 20), (7, 40), (31, 1), (32, 1), (40, 60)]]
    posts = stream(range(42), *quake, posts_of(FIRE, 5, 20))
    assert events_in(db, lexicon, posts) == [(words(FIRE), [5]), (words(QUAKE), [5, 7, 31]), (words(QUAKE), [40])]


def test_links_are_the_boxes(db, lexicon):
    found, _ = detect(db, lexicon, stream(range(3), posts_of("athens lisbon harbour", 2, 20)))
    pairs = [("athens", "harbour"), ("athens", "lisbon"), ("harbour", "lisbon")]
    assert found["pair_counts"] == [(2, *pair, 20) for pair in pairs]
    assert found["boxes"] == [(2, *pair, 2 << 24) for pair in pairs]


@pytest.mark.parametrize("fields", [{"reposts": 0, "followers": 0}, {"reposts": 2**63 - 1, "followers": -5}])
def test_odd_counts_hide_no_event(db, lexicon, fields):
    posts = stream(range(4), posts_of(QUAKE, 3, 20, **fields), posts_of(FIRE, 3, 20, reposts=9, followers=9))
    assert len(events_in(db, lexicon, posts)) == 2


def test_one_author_makes_no_event(db, lexicon):
    assert events_in(db, lexicon, stream(range(4), posts_of(QUAKE, 3, 50, author="spammer"))) == []


def test_retweets_make_no_event_but_join_one(db, lexicon):
    retweets = [Post(f"RT @desk: {text}", 3 * HOUR + n) for n in range(50) for text in (QUAKE, FIRE)]
    found, _ = detect(db, lexicon, stream(range(4), retweets, posts_of(QUAKE, 3, 20)))
    assert len(found["sightings"]) == 1
    assert len(found["joins"]) == 70


def test_state_forgets(db, lexicon):
    posts = stream(range(0, 24 * 30, 12), posts_of(QUAKE, 12, 50))
    _, state = detect(db, lexicon, posts, [0, 24 * 30 - 1])
    assert len(set(state["history"]["window_no"].to_pylist())) == DEFAULTS.history_days + 1
    found, state = detect(db, lexicon, posts, [0, 13, 10**9])
    assert found["closings"] == [(12 + 25, 12 << 24)]
    assert [len(table) for table in state.values()] == [0, 0]


@pytest.mark.parametrize(("story", "cause"), [("", "quieter time"), ("lisbon", "min_segments")])
def test_silence_is_explained(db, lexicon, story, cause):
    detector = SegmentsDetector(DEFAULTS, HOURLY, frozenset(), lexicon)
    batch = batch_of(stream(range(4), posts_of(story, 3, 20)))
    assert not detector.track(db, batch, detector.count(db, batch), range(4)).joins
    assert cause in detector.explain_silence()


def test_a_run_asks_for_the_lexicon_and_then_uses_it(apollo, lexicon, tmp_path):
    posts, store = stream(range(4), posts_of(QUAKE, 3, 20)), tmp_path / "store"
    records = [{"content": post.content, "timestamp": 1_700_006_400 + post.time // 10**6} for post in posts]
    (tmp_path / "posts.json").write_text(json.dumps(records))
    run = ["run", tmp_path / "posts.json", "--detector", "segments", "--store", store]
    assert "apollo wiki import" in apollo(*run, status=1).stderr
    apollo("wiki", "import", tmp_path / "titles.txt", "--store", store)
    apollo(*run)
    assert query(store, "SELECT snippets, keywords FROM events") == [(20, sorted(QUAKE.split()))]


def test_apollos_sample_has_its_earthquakes_and_no_steady_words(apollo, data, tmp_path):
    apollo("wiki", "import", data / "wiki/standin-all-titles-in-ns0.gz", "--store", tmp_path)
    apollo("run", data / "apollo/sample.json", "--detector", "segments", "--store", tmp_path)
    keywords = {word for (word,) in query(tmp_path, "SELECT unnest(keywords) FROM timeline")}
    assert {"bali", "oregon"} <= keywords
    assert not {"ago", "utc", "min", "earthquake"} & keywords
