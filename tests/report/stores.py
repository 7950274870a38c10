"""Stores that the tests of the report, the terminal and the API only read. Each is made once."""

import json
import re
from functools import cache
from pathlib import Path

import pytest

from event_detection.pipeline.run import run
from event_detection.settings.load import load_settings
from tests.streams import HOUR, START, query, run_records

PROJECT = Path(__file__).parents[2]
EXAMPLE = PROJECT / "example" / "posts.jsonl"

MARKUP = "</script><!--<script><img src=x onerror=alert(1)> ]]> {{7*7}} $style ${script} javascript:alert(1)"
AWKWARD_TEXTS = (
    f"=SUM(A1) harbour crane collapsed {MARKUP}",
    f"=SUM(A1) harbour crane collapsed {MARKUP} \x1b[31m\x1b]0;title\x07 \x9b2J \u202e \uffff [bold]",
)


def posts(hour, texts, count):
    """`count` posts of each text, by different authors, within one hour."""
    return [
        {"content": text, "timestamp": START + hour * HOUR + 60 * n + kind, "author": f"<b>\x1b{hour}-{kind}-{n}"}
        for kind, text in enumerate(texts)
        for n in range(count)
    ]


def page_contents(path):
    page = path.read_text(encoding="utf-8")
    return json.loads(re.search(r'<script id="contents" type="application/json">(.*?)</script>', page, re.S)[1])


def event_about(store, word):
    [(event_id,)] = query(store, f"SELECT event_id FROM events WHERE summary ILIKE '%{word}%'")
    return event_id


@cache
def _example(base):
    run(base / "example-store", [EXAMPLE], load_settings())
    return base / "example-store"


@cache
def _made(base, name):
    first, second = "volcano erupts island", "airport closed ashcloud"
    records = {
        "awkward": posts(0, AWKWARD_TEXTS, 20),
        "merged": posts(0, [first], 30) + posts(1, [first, second], 20) + posts(2, [f"{first} {second}"], 50),
    }
    run_records(base / f"{name}-store", records[name], detector="pairs")
    return base / f"{name}-store"


@pytest.fixture
def example_store(tmp_path_factory):
    return _example(tmp_path_factory.getbasetemp())


@pytest.fixture
def awkward_store(tmp_path_factory):
    """One event, whose snippets hold markup, template syntax, terminal codes and a formula."""
    return _made(tmp_path_factory.getbasetemp(), "awkward")


@pytest.fixture
def merged(tmp_path_factory):
    """A store whose two events became one of 120 snippets: the store, the former id and the current one."""
    store = _made(tmp_path_factory.getbasetemp(), "merged")
    [ids] = query(store, "SELECT alias_id, event_id FROM event_aliases WHERE alias_id != event_id")
    return store, *ids
