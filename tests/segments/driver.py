"""Feeds invented posts to the detector, as the pipeline would."""

import io
import random
from collections import defaultdict
from dataclasses import asdict, dataclass, fields
from itertools import pairwise

import pyarrow as pa
import pyarrow.parquet as pq

from event_detection.detectors.segments.detector import SegmentsDetector
from event_detection.settings.segments import SegmentsSettings
from event_detection.windows import HOUR, Grid
from tests.streams import invented_words

SCHEMA = pa.schema(
    dict.fromkeys(["window_no", "snippet_id", "time", "reposts", "followers"], pa.int64())
    | dict.fromkeys(["content", "author"], pa.string())
    | dict.fromkeys(["tags", "mentions"], pa.list_(pa.string()))
)
HOURLY = Grid(HOUR)
DEFAULTS = SegmentsSettings()


@dataclass
class Post:
    content: str
    time: int = 0
    author: str | None = None
    reposts: int | None = None
    followers: int | None = None
    tags: list[str] | None = None
    mentions: list[str] | None = None
    snippet_id: int = 0


def in_order(posts):
    posts = sorted(posts, key=lambda post: post.time)
    for number, post in enumerate(posts):
        post.snippet_id = number
    return posts


def batch_of(posts, grid=HOURLY):
    return pa.Table.from_pylist([asdict(post) | {"window_no": grid.window_of(post.time)} for post in posts], SCHEMA)


def through_parquet(table):
    file = io.BytesIO()
    pq.write_table(table, file)
    return pq.read_table(file)


def detect(db, lexicon, posts, cuts=None, settings=DEFAULTS, grid=HOURLY, stop_words=frozenset()):
    """Each table of findings as sorted rows, and the last state. A new detector takes over at every cut."""
    cuts = cuts or [grid.window_of(posts[0].time), grid.window_of(posts[-1].time) + 1]
    found, state = defaultdict(list), None
    for start, stop in pairwise(cuts):
        detector = SegmentsDetector(settings, grid, stop_words, lexicon)
        if state:
            detector.load(state)
        batch = batch_of([post for post in posts if start <= grid.window_of(post.time) < stop], grid)
        findings = detector.track(db, batch, detector.count(db, batch), range(start, stop))
        state = {name: through_parquet(table) for name, table in detector.save().items()}
        for field in fields(findings):
            if (table := getattr(findings, field.name)) is not None:
                found[field.name] += zip(*table.to_pydict().values(), strict=True)
    return {name: sorted(rows) for name, rows in found.items()}, state


def random_stream(seed, grid, windows=14):
    """Titles, anchor probabilities and posts: chatter, and overlapping stories. The seed decides which fields exist."""
    rng = random.Random(seed)
    words = invented_words(rng, 260)
    phrases = [rng.choice([" ", " ", " of "]).join(rng.sample(words[:90], rng.choice([2, 2, 3]))) for _ in range(70)]
    titles = sorted({title for title in words[20:] + phrases if len(title.split()) <= 4})
    anchors = {phrase: round(rng.random(), 3) for phrase in rng.sample(words + phrases, 120)}
    topics = [rng.sample(titles, rng.randint(3, 7)) for _ in range(10)]

    def post(window, parts, start=0.0):
        parts = [f"#{part.title().replace(' ', '')}" if rng.random() < 0.15 else part for part in parts]
        return Post(
            content=" ".join([*parts, *rng.sample([*words, "the", "of"], 3)]),
            time=grid.start_of(window) + int(rng.uniform(start, 1) * (grid.size - 1)),
            author=f"a{rng.randrange(25)}" if seed % 2 and rng.random() < 0.9 else None,
            reposts=rng.choice([None, 0, 3, 500]) if seed % 3 and window % 4 else None,
            followers=rng.randrange(10_000) if seed % 4 else None,
        )

    posts = []
    for window in range(-4, windows - 4):
        if rng.random() < 0.2:
            continue
        posts += [post(window, rng.sample(words, 2)) for _ in range(rng.randint(30, 120))]
        for topic in rng.sample(topics, rng.randint(0, 3)):
            start = rng.random()
            posts += [post(window, rng.sample(topic, 3), start) for _ in range(rng.randint(3, 30))]
        posts += [Post(f"RT @source: {posts[-1].content}", posts[-1].time) for _ in range(rng.randint(0, 9))]
    return titles, anchors, in_order(posts)
