"""Invented streams, and the means to run them and compare stores."""

import json
import random
from datetime import UTC, datetime
from uuid import uuid4

from event_detection.pipeline.run import run
from event_detection.settings.load import load_settings
from event_detection.store.views import open_views

HOUR = 3600
START = 1_700_006_400  # A midnight in UTC.
RESULTS = (
    "snippets",
    "pair_counts",
    "boxes",
    "timeline",
    "events",
    "event_snippets",
    "event_aliases",
    "event_examples",
    "event_places",
    "event_tags",
)


def invented_words(rng, count):
    return sorted({"".join(rng.choice("bdfgklmnprtvz") + rng.choice("aeiou") for _ in range(3)) for _ in range(count)})


def news_stream(seed=0, hours=30, stories=8, chatter=12):
    """Stories that flare up and fade over a few hours, some borrowing another's words, among chatter."""
    rng = random.Random(seed)
    words = invented_words(rng, 1500)
    records = []

    def post(hour, topic):
        text = " ".join([*rng.sample(topic, min(len(topic), 5)), *rng.sample(words, 3)])
        moment = START + hour * HOUR + rng.randrange(HOUR)
        records.append(
            {"id": f"p{len(records)}", "content": text, "timestamp": moment, "author": f"a{rng.randrange(400)}"}
        )

    topics = [rng.sample(words, 7) for _ in range(stories)]
    for number, topic in enumerate(topics):
        first = number * hours // stories
        for age, hour in enumerate(range(first, min(first + rng.randint(3, 9), hours))):
            borrowed = topics[number - 1][:4] if number % 3 == 2 and age > 1 else []
            for _ in range(rng.randint(20, 40) // (1 + age // 2)):
                post(hour, topic + borrowed)
    for hour in range(hours):
        for _ in range(chatter):
            post(hour, rng.sample(words, 4))
    return sorted(records, key=lambda record: record["timestamp"])


def write_jsonl(folder, records):
    path = folder / f"{uuid4().hex}.jsonl"
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def run_records(store, records, until=None, **overrides):
    sources = [write_jsonl(store.parent, records)] if records else []
    moment = None if until is None else datetime.fromtimestamp(until, UTC)
    return run(store, sources, load_settings(**overrides), moment)


def query(store, sql):
    with open_views(store) as db:
        return db.connection.execute(sql).fetchall()


def tables_in(connection):
    return {
        view: connection.execute(f"SELECT CAST(t AS VARCHAR) FROM {view} AS t ORDER BY ALL").fetchall()
        for view in RESULTS
    }


def results(store):
    """Every result of a store: its views and its timelines."""
    with open_views(store) as db:
        tables = tables_in(db.connection)
    return tables | {path.name: path.read_text(encoding="utf-8") for path in store.glob("timelines/[0-9]*")}


def assert_consistent(store):
    """The counts and times that the ledger carries equal those of the snippets themselves."""
    recounted = query(
        store,
        """SELECT event_id, count(*), epoch(min(timestamp)), epoch(max(timestamp))
        FROM event_snippets JOIN snippets USING (snippet_id) GROUP BY ALL ORDER BY ALL""",
    )
    assert (
        query(store, "SELECT event_id, snippets, epoch(first_seen), epoch(last_seen) FROM events ORDER BY ALL")
        == recounted
    )
    assert query(store, "FROM event_examples ANTI JOIN event_snippets USING (event_id, snippet_id)") == []
