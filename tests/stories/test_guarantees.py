import random

import pytest

from event_detection.detectors.stories import assigning, detector, horizon
from event_detection.windows import HOUR, SECOND, Grid
from tests.segments.driver import Post
from tests.stories.driver import DAILY, HOURLY, WORDS, chatter, detect, story
from tests.streams import START, assert_consistent, news_stream, results, run_records


def tangled_stream(seed, hours=60):
    """Stories that share words, some before 1970, with copies, other spellings, empty texts and a silent spell."""
    rng = random.Random(seed)
    shared = rng.sample(WORDS, 40)
    posts = chatter(hours, per_hour=8, seed=seed)
    for _ in range(25):
        words = " ".join(rng.choice([word, word, word.title()]) for word in rng.sample(shared, 6))
        posts += story(words, rng.randint(4, 50), rng.uniform(0, hours - 12), rng.uniform(0.5, 12), seed=seed)
    posts += [Post(f"RT @a: {post.content}", post.time + rng.randrange(HOUR)) for post in rng.sample(posts, 100)]
    posts += [Post("", rng.randrange(hours * HOUR)) for _ in range(10)]
    for post in posts:
        post.time += (rng.choice([3, 30]) if post.time > 40 * HOUR else -10) * HOUR
    return posts


def whole_span(posts, grid):
    return grid.window_of(min(post.time for post in posts)), grid.window_of(max(post.time for post in posts)) + 40


@pytest.mark.parametrize(
    ("seed", "grid", "capacity"),
    [(0, HOURLY, 10_000), (1, Grid(5 * HOUR, HOUR), 150), (2, DAILY, 10_000), (3, HOURLY, 60)],
)
def test_findings_and_state_do_not_depend_on_cuts(db, monkeypatch, seed, grid, capacity):
    for module in (detector, horizon):
        monkeypatch.setattr(module, "CAPACITY", capacity)
    posts = tangled_stream(seed)
    start, stop = whole_span(posts, grid)
    whole = detect(db, posts, grid, [start, stop])
    assert len(whole.events) > 3
    assert all(event.closed_in is not None for event in whole.events.values())
    inner = random.Random(seed).sample(range(start + 1, stop - 35), min(12, stop - start - 36))
    cut = detect(db, posts, grid, [start, *sorted(inner), stop])
    assert cut.rows == whole.rows
    assert cut.state == whole.state


@pytest.mark.parametrize("seed", range(3))
def test_a_window_knows_nothing_of_later_ones(db, seed):
    grid, posts = Grid(3 * HOUR), tangled_stream(seed)
    start, stop = whole_span(posts, grid)
    whole, middle = detect(db, posts, grid, [start, stop]), start + 6 + seed
    early = detect(db, [post for post in posts if grid.window_of(post.time) < middle], grid, [start, middle])
    assert early.rows["joins"]
    assert early.rows == {name: [row for row in rows if row[0] < middle] for name, rows in whole.rows.items()}


def test_assigning_a_few_rows_at_a_time_changes_nothing(db, monkeypatch):
    at_once = detect(db, tangled_stream(5), DAILY)
    monkeypatch.setattr(assigning, "ROWS_AT_ONCE", 37)
    assert detect(db, tangled_stream(5), DAILY).rows == at_once.rows


def test_a_stray_snippet_from_long_ago_changes_nothing(db):
    def sightings(*strays):
        return detect(db, [*strays, *tangled_stream(6)], Grid(4 * HOUR)).rows["sightings"]

    assert sightings(Post("hello there world", -30 * 24 * HOUR)) == sightings()


def test_snippets_move_only_within_reach(db):
    posts = tangled_stream(4)
    outcome = detect(db, posts, horizon_hours=6)
    windows = {post.snippet_id: HOURLY.window_of(post.time) for post in posts}
    assert outcome.rows["leaves"]
    ages = {window - windows[snippet] for window, _, snippet in outcome.rows["joins"] + outcome.rows["leaves"]}
    assert ages == set(range(6))


def test_state_does_not_grow_with_the_age_of_the_stream(db):
    def rows_kept(days):
        rng = random.Random(0)
        stories = [story(" ".join(rng.sample(WORDS, 6)), 15, start=24 * day) for day in range(days)]
        outcome = detect(db, [post for each in stories for post in each] + chatter(24 * days, per_hour=2), DAILY)
        assert len(outcome.events) == days
        # The sketches have a fixed number of cells, of which only the used ones are saved.
        return sum(len(table) for name, table in outcome.state.items() if not name.startswith("usual_"))

    assert rows_kept(100) < 1.3 * rows_kept(10)


def test_runs_of_the_pipeline_equal_one_backfill(tmp_path):
    records = news_stream(seed=5)
    run_records(tmp_path / "backfill", records)
    assert_consistent(tmp_path / "backfill")
    for start, stop in ((0, 3), (3, 4), (4, 17), (17, 30)):
        since, until = (START + hour * HOUR // SECOND for hour in (start, stop))
        run_records(tmp_path / "steps", [each for each in records if since <= each["timestamp"] < until])
    backfill = results(tmp_path / "backfill")
    assert len(backfill["events"]) >= 6
    assert results(tmp_path / "steps") == backfill
