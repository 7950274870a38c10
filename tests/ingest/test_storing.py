"""From the command line into the store: nothing is lost or doubled."""

import gzip
import json
from hashlib import md5
from itertools import zip_longest

import duckdb
import pytest

from event_detection.database import ROWS_AT_ONCE
from event_detection.store.manifest import read_manifest
from tests.ingest.files import POSTS, csv_text, json_text, lines_text

SAME = {"content": "Did you feel that?", "timestamp": 1710339330}


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store"


@pytest.fixture
def add(apollo, store):
    def ingest(content, *options, status=0):
        return apollo("ingest", "-", "--store", store, *options, stdin=content, status=status).stderr

    return ingest


@pytest.fixture
def query(apollo, store):
    def publish_and_query(sql):
        apollo("run", "-", "--store", store, "--detector", "pairs", stdin="")
        return [
            tuple(row.values()) for row in json.loads(apollo("query", sql, "--store", store, "--format", "json").stdout)
        ]

    return publish_and_query


def test_overlapping_exports_add_nothing_and_equal_posts_stay_two(add, query):
    add(lines_text([POSTS[0], SAME, SAME]))
    summary = add(gzip.compress(json_text([SAME, POSTS[1], SAME, SAME, POSTS[0], POSTS[1]]).encode()))
    assert "Read 9 records: 5 new, 4 already stored, 0 skipped, 0 rejected" in summary
    assert query("SELECT count(*) AS n, count(DISTINCT snippet_id) AS ids FROM snippets") == [(5, 5)]


@pytest.mark.parametrize("counts", [(1, 9), (9, 1)])
def test_the_most_reposted_version_stays_whichever_came_first(add, query, counts):
    for count in counts:
        add(json_text([POSTS[0] | {"retweets": count}]))
    assert query("SELECT reposts FROM snippets") == [(9,)]


def test_ids_are_the_same_in_every_version_and_order(read):
    twins = [SAME | {"seen": "first"}, SAME | {"seen": "second"}]
    forwards, backwards = (read(json_text(each)).column("snippet_id") for each in (twins, twins[::-1]))
    assert forwards == backwards[::-1]
    digest = int.from_bytes(md5(f"\x1f\x1f{SAME['content']}".encode()).digest(), "little") >> 65
    assert digest ^ SAME["timestamp"] * 10**6 == forwards[0] != forwards[1]


def test_a_file_of_the_store_knows_its_first_and_last_microsecond(add, store):
    times = ["1969-12-31T23:59:59.00001Z", "2024-03-13T19:45:30.5+05:30", *range(10**9, 10**9 + 2 * ROWS_AT_ONCE)]
    # DuckDB also reports the least and greatest text, which it shortens.
    texts = ["a" + "地" * 200, "\x01" + "é" * 300]
    add(json_text([{"content": text, "timestamp": time} for text, time in zip_longest(texts, times, fillvalue="Hi")]))
    [part] = read_manifest(store).working.tables["snippets"]
    assert (part.rows, part.first, part.last) == (len(times), -999_990, 1_710_339_330_500_000)


def test_other_fields_and_rejects_can_be_queried(add, query):
    posts = [post | {"Score": 0.5, "ok": "TRUE"} for post in POSTS]
    messages = add(csv_text(posts).replace("content", "what") + "9,soon,a,b,1,TRUE\n", "--text-field", "what")
    assert 'Rejected standard input, record 4: cannot read the time "soon"' in messages
    assert query("SELECT sum(score) AS total, bool_and(ok) AS ok FROM snippets") == [(1.5, True)]
    assert query("SELECT file, position FROM rejects") == [("standard input", 4)]


def test_a_broken_file_leaves_the_store_alone(add, store):
    add(json_text())
    before = {path: path.read_bytes() for path in store.rglob("*.*")}
    assert "standard input: record 1: cannot read the time" in add("text,date\na,x\n", status=1)
    assert {path: path.read_bytes() for path in store.rglob("*.*")} == before


@pytest.mark.parametrize("order", ["n", "hash(n)"])
def test_a_large_file_is_stored_in_runs_of_time(apollo, store, tmp_path, order):
    posts = f"SELECT 'post' AS text, 1710339330 + n AS time FROM range(500000) AS numbers (n) ORDER BY {order}"
    duckdb.sql(posts).write_parquet(str(tmp_path / "posts.parquet"))
    (tmp_path / "one.toml").write_text("[resources]\nthreads = 1\n")
    apollo("ingest", tmp_path / "posts.parquet", "--store", store, "--config", tmp_path / "one.toml")
    [(rows, seconds)] = duckdb.execute(
        """SELECT sum(row_group_num_rows), sum(epoch(stats_max::TIMESTAMPTZ) - epoch(stats_min::TIMESTAMPTZ))
        FROM parquet_metadata($files) WHERE path_in_schema = 'timestamp'""",
        {"files": f"{store}/data/snippets/*"},
    ).fetchall()
    assert rows == 500_000
    assert seconds < 2 * rows


def test_the_store_may_share_a_folder_with_the_inputs(apollo, tmp_path):
    assert "no file of posts" in apollo("ingest", tmp_path, "--store", tmp_path, status=1).stderr
    (tmp_path / "a.json").write_text(json_text(POSTS[:1]), encoding="utf-8")
    apollo("run", tmp_path, "--store", tmp_path, "--detector", "pairs")
    (tmp_path / "b.json").write_text(json_text(POSTS[1:]), encoding="utf-8")
    assert "3 records: 2 new" in apollo("ingest", tmp_path, "--store", tmp_path).stderr
    assert "6 records: 2 new" in apollo("ingest", tmp_path / "**", "--store", tmp_path).stderr
