"""Feeds invented posts to the detector, as the pipeline would, and reads the events off its findings."""

import random
from collections import defaultdict
from dataclasses import dataclass, field, fields
from itertools import pairwise

from event_detection.detectors.stories.detector import StoriesDetector
from event_detection.settings.stories import StoriesSettings
from event_detection.windows import HOUR, Grid
from tests.segments.driver import Post, batch_of, in_order, through_parquet
from tests.streams import invented_words

HOURLY, DAILY = Grid(HOUR), Grid(24 * HOUR)
WORDS = invented_words(random.Random(0), 6000)


@dataclass
class Event:
    members: set = field(default_factory=set)
    keywords: list = field(default_factory=list)
    score: float = 0
    closed_in: int | None = None


@dataclass
class Outcome:
    rows: dict
    state: dict
    silence: str

    @property
    def events(self):
        """The events by key, after replaying the findings. Fails on any step that the contract forbids."""
        steps = ("merges", "leaves", "joins", "sightings", "closings")
        events, homes = defaultdict(Event), {}
        for window, step, key, *rest in sorted(
            (row[0], number, *row[1:]) for number, name in enumerate(steps) for row in self.rows[name]
        ):
            event = events[key]
            assert event.closed_in is None
            match steps[step]:
                case "merges":
                    assert rest[0] < key and events[rest[0]].closed_in is None
                    events[rest[0]].members |= events.pop(key).members
                case "leaves":
                    event.members.remove(rest[0])
                    del homes[rest[0]]
                case "joins":
                    assert rest[0] not in homes
                    homes[rest[0]] = key
                    event.members.add(rest[0])
                case "sightings":
                    event.keywords, event.score = rest
                case "closings":
                    event.closed_in = window
        assert all(event.members and event.keywords for event in events.values())
        return dict(events)

    @property
    def ranked(self):
        return sorted(self.events.values(), key=lambda event: -event.score)


def detect(db, posts, grid=HOURLY, cuts=None, stop_words=(), **settings):
    """A new detector takes over at every cut, from a state that has been through Parquet."""
    posts = in_order(posts)
    cuts = cuts or [grid.window_of(posts[0].time), grid.window_of(posts[-1].time) + 1]
    rows, state = defaultdict(list), None
    for start, stop in pairwise(cuts):
        detector = StoriesDetector(StoriesSettings(**settings), grid, frozenset(stop_words))
        if state:
            detector.load(state)
        batch = batch_of([post for post in posts if start <= grid.window_of(post.time) < stop], grid)
        counts = {name: through_parquet(table) for name, table in detector.count(db, batch).items()}
        findings = detector.track(db, batch, counts, range(start, stop))
        state = {name: through_parquet(table) for name, table in detector.save().items()}
        for name in (each.name for each in fields(findings)):
            rows[name] += zip(*getattr(findings, name).to_pydict().values(), strict=True)
    return Outcome({name: sorted(each) for name, each in rows.items()}, state, detector.explain_silence())


def story(words, count, start=0.0, hours=2.0, author=None, joiner=" ", seed=0):
    """Posts that each have all but one of the words, and two of their own, spread evenly from an hour on."""
    rng, words = random.Random(f"{words}{start}{seed}"), words.split()
    return [
        Post(
            joiner.join([*rng.sample(words, len(words) - 1), f" {rng.choice(WORDS)} {rng.choice(WORDS)}"]),
            int((start + hours * number / count) * HOUR),
            author or f"user{rng.randrange(10_000)}",
        )
        for number in range(count)
    ]


def chatter(hours, per_hour=12, seed=0):
    rng = random.Random(seed)
    return [
        Post(" ".join(rng.sample(WORDS, 6)), rng.randrange(hours * HOUR), f"user{rng.randrange(10_000)}")
        for _ in range(hours * per_hour)
    ]


def ids(posts):
    return {post.snippet_id for post in posts}
