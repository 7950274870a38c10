import pytest

from event_detection.windows import HOUR
from tests.segments.driver import Post
from tests.stories.driver import DAILY, HOURLY, chatter, detect, ids, story

FLOOD = "Glasgow flood Clyde evacuated homes"
STRIKE = "Lyon métro grève conducteurs salaires"
either_window = pytest.mark.parametrize("grid", [HOURLY, DAILY], ids=["1h", "24h"])


def members(outcome):
    return [event.members for event in outcome.ranked]


@either_window
def test_each_story_is_one_event_and_chatter_is_none(db, grid):
    flood, strike = story(FLOOD, 60, start=1), story(STRIKE, 25, start=2)
    assert members(detect(db, flood + strike + chatter(10), grid)) == [ids(flood), ids(strike)]


@either_window
def test_stories_that_share_a_word_stay_apart(db, grid):
    bali = story("earthquake Bali Indonesia tourists hotels temple", 80, start=1)
    guam = story("earthquake Guam Merizo village Pacific trench", 20, start=2)
    assert members(detect(db, bali + guam + chatter(10), grid)) == [ids(bali), ids(guam)]


@pytest.mark.parametrize(
    ("words", "joiner", "keyword"),
    [
        (STRIKE, " de la ", "grève"),
        ("sismo Valparaíso réplica magnitud costa", " en el ", "Valparaíso"),
        ("عاصفة رملية القاهرة شوارع الرؤية", " في ", "القاهرة"),
        ("землетрясение Камчатка цунами магнитуда жители", " на ", "Камчатка"),
        ("札幌 大雪 電車 運休 記録", "で", "札幌"),
        ("台风 登陆 福建 沿海 停课", "", "台风"),
    ],
)
def test_any_language_gives_one_event_with_keywords_as_written(db, words, joiner, keyword):
    posts = story(words, 40, joiner=joiner)
    (event,) = detect(db, posts + chatter(6, per_hour=40)).ranked
    assert event.members == ids(posts)
    assert keyword in event.keywords


def test_spellings_of_a_word_are_one_keyword_in_its_commonest_form(db):
    posts = story(STRIKE, 30) + story(STRIKE.upper().replace("É", "E").replace("È", "E"), 10)
    (event,) = detect(db, posts + chatter(6)).ranked
    assert event.members == ids(posts)
    assert sorted(event.keywords) == sorted(STRIKE.split())


def test_a_slow_story_is_found_by_the_hour_with_its_first_snippets(db):
    posts = story(FLOOD, 10, hours=20)
    assert members(detect(db, posts + chatter(20))) == [ids(posts)]


@either_window
def test_an_event_keeps_its_key_for_days_and_then_closes(db, grid):
    days = [story(FLOOD, 60 // (1 + day), start=24 * (2 + day), hours=20) for day in range(3)]
    posts = [post for day in days for post in day]
    ((key, event),) = detect(db, posts + chatter(24 * 7, per_hour=5), grid).events.items()
    assert event.members == ids(posts)
    assert key >> 24 <= grid.window_of(days[0][-1].time)
    assert event.closed_in == grid.window_of(posts[-1].time + 24 * HOUR)


def test_an_event_closes_on_time_when_the_stream_stops(db):
    (event,) = detect(db, story(FLOOD, 30, hours=1) + chatter(1, per_hour=60), cuts=[0, 10**9]).ranked
    assert event.closed_in == 24


def test_events_that_grow_together_merge_into_the_older(db):
    fire, smoke = "Hobart bushfire hills firefighters", "Tasmania smoke ash schools"
    posts = story(fire, 20, hours=1) + story(smoke, 20, start=1, hours=1) + story(f"{fire} {smoke}", 90, start=2)
    outcome = detect(db, posts + chatter(5, per_hour=60))
    assert (1, 0) in [(event >> 24, survivor >> 24) for _, event, survivor in outcome.rows["merges"]]
    assert list(outcome.events) == [0]
    assert members(outcome) == [ids(posts)]


def test_copies_make_no_event_but_belong_to_one(db):
    def retweets(text):
        return [Post(f"RT @fan{n}: {text} {n} https://t.co/{n}", n * 10**6, f"bot{n}") for n in range(300)]

    advert, news, flood = retweets("Win free phones today click here"), retweets(FLOOD), story(FLOOD, 20)
    assert members(detect(db, advert + news + flood + chatter(6, per_hour=40))) == [ids(news + flood)]


def test_one_account_makes_no_event_among_many_but_may_be_the_whole_stream(db):
    spam, others = story("cheap watches discount shipping offer", 60, author="shop"), chatter(6, per_hour=40)
    assert not detect(db, spam + others, DAILY).events
    for post in others:
        post.author = "shop"
    assert members(detect(db, spam + others, DAILY)) == [ids(spam)]


@either_window
def test_a_daily_column_sinks_below_a_smaller_story(db, grid):
    column = [post for day in range(8) for post in story("Wordle answer hints clues puzzle", 40, start=24 * day + 6)]
    flood = story(FLOOD, 12, start=24 * 7 + 10)
    ranked = detect(db, column + flood + chatter(24 * 8, per_hour=5), grid).ranked
    assert ranked[0].members == ids(flood)
    assert max([event.score for event in ranked[1:]], default=0) < ranked[0].score / 2


def test_a_story_is_found_when_it_takes_over_the_stream(db):
    posts = story(FLOOD, 600, start=48, hours=20)
    assert members(detect(db, posts + chatter(72, per_hour=3), DAILY)) == [ids(posts)]


def test_stop_words_match_in_any_case_and_accent(db):
    (event,) = detect(db, story(STRIKE, 30) + chatter(6), stop_words={"GREVE", "lyon"}).ranked
    assert sorted(event.keywords) == ["conducteurs", "métro", "salaires"]


def test_pairs_and_boxes_name_words_and_count_snippets(db):
    posts = story(FLOOD, 40, hours=1)
    outcome = detect(db, posts + chatter(1, per_hour=100))
    assert outcome.rows["pair_counts"]
    for _, word_a, word_b, snippets in outcome.rows["pair_counts"]:
        assert word_a < word_b
        assert snippets == sum({word_a, word_b} <= set(post.content.lower().split()) for post in posts)
    assert outcome.rows["boxes"] == [(*row[:3], *outcome.events) for row in outcome.rows["pair_counts"]]


@pytest.mark.parametrize(
    ("posts", "reason"),
    [
        ([Post("https://t.co/abc @bob the"), Post("")], "only links, mentions and stop words"),
        (story(FLOOD, 3), "needs 5 snippets within 24 hours, and the most was 3"),
        ([Post(FLOOD, n) for n in range(50)], "are copies"),
        (chatter(5), "No two words came together"),
    ],
)
def test_silence_is_explained(db, posts, reason):
    outcome = detect(db, posts)
    assert not outcome.events
    assert reason in outcome.silence


def test_the_advice_on_silence_works(db):
    posts = story(FLOOD, 4) + chatter(4)
    assert "Lower min_snippets" in detect(db, posts).silence
    assert len(detect(db, posts, min_snippets=3).events) == 1
