import csv
import io
import json
import os
import re
import signal
import subprocess
import sys
import time

import duckdb
import pyarrow.parquet as pq
import pytest

from event_detection.explore import formats
from tests.report.stores import AWKWARD_TEXTS, PROJECT
from tests.streams import query, results

SCHEMA_PAGE = (PROJECT / "docs" / "schema.md").read_text(encoding="utf-8")
TEXTS = "SELECT DISTINCT content FROM snippets ORDER BY 1"
CODES = re.compile("[\x07\x1b\x9b\u202e]")


@pytest.fixture
def ask(apollo, awkward_store):
    return lambda *arguments, **options: apollo("query", "--store", awkward_store, *arguments, **options)


def test_a_table_is_aligned_whatever_the_script(ask):
    table = ask("SELECT * FROM (VALUES ('札幌', 5, NULL), ('Lyon', 120, 'a' || chr(10) || 'b')) t (city, n, note)")
    assert table.stdout.splitlines() == ["city    n  note", "札幌    5", "Lyon  120  a b"]


def test_csv_cells_stay_text(ask):
    sql = f"""SELECT content AS "=a", -1 AS n, '-1' AS t, '@x'::ENUM('@x') AS e FROM ({TEXTS})"""
    output = ask(sql, "--format", "csv").stdout
    header, first, _ = csv.reader(io.StringIO(output))
    assert (header[0], first) == ("'=a", ["'" + AWKWARD_TEXTS[0], "-1", "'-1", "'@x"])
    assert not CODES.search(output + ask(TEXTS).stdout)


def test_json_and_parquet_are_exact(ask, tmp_path):
    output = ask(TEXTS, "--format", "json").stdout
    assert not CODES.search(output)
    ask(TEXTS, "-o", tmp_path / "texts.PARQUET")
    expected = [{"content": text} for text in AWKWARD_TEXTS]
    assert json.loads(output) == pq.read_table(tmp_path / "texts.PARQUET").to_pylist() == expected


def test_json_is_valid_for_every_kind_of_value(ask):
    sql = "SELECT 1 AS a, 'nan'::DOUBLE AS a, [1, NULL] AS l, TIMESTAMPTZ '2024-03-01 12:00+01' AS t, 1.5 AS d"
    row = {"a": 1, "a_1": None, "l": [1, None], "t": "2024-03-01T11:00:00Z", "d": 1.5}
    assert json.loads(ask(sql, "--format", "json").stdout) == [row]


@pytest.mark.parametrize("count", [0, 3, 7])
def test_rows_stream_in_chunks(ask, monkeypatch, count):
    monkeypatch.setattr(formats, "ROWS_AT_ONCE", 3)
    sql = f"SELECT range AS n FROM range({count})"
    assert json.loads(ask(sql, "--format", "json").stdout) == [{"n": n} for n in range(count)]
    for kind in ("csv", "table"):
        assert ask("-", "--format", kind, stdin=sql).stdout.split() == ["n", *map(str, range(count))]


def test_rows_are_written_before_the_query_ends(ask):
    result = ask("SELECT if(range < 2000000, range, error('too far')) FROM range(2000001)", "--format", "csv", status=1)
    assert result.stdout.split("\n", 3)[1:3] == ["0", "1"]
    assert "too far" in result.stderr
    assert len(result.stderr.splitlines()) <= 2


def test_times_are_utc_in_any_zone_and_a_closed_pipe_is_quiet(awkward_store):
    sql = "SELECT timestamp FROM snippets, range(5000) ORDER BY timestamp"
    program = "from event_detection.cli.main import main; main()"
    command = [sys.executable, "-c", program, "query", sql, "--store", awkward_store, "--format", "csv"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=os.environ | {"TZ": "Asia/Tokyo"}, **pipes) as process:
        assert [process.stdout.readline() for _ in range(2)] == [b"timestamp\n", b"2023-11-15 00:00:00+00\n"]
        process.stdout.close()
        assert process.stderr.read() == b""


def test_nothing_damages_the_store(ask, awkward_store):
    before = results(awkward_store)
    part = next(awkward_store.glob("data/snippets/*.parquet"))
    for sql in (
        "DELETE FROM snippets",
        "DROP VIEW events",
        f"SELECT 1; COPY (SELECT 1) TO '{part}'",
        f"EXPLAIN ANALYZE COPY (SELECT 1) TO '{part}'",
    ):
        assert "only read" in ask(sql, status=1).stderr
    for path in (part, awkward_store / "data" / ".." / "store.json"):
        assert "part of the store" in ask("SELECT 1", "-o", path, status=1).stderr
    assert ask("CREATE OR REPLACE VIEW events AS SELECT 7 AS n; FROM events").stdout.split() == ["n", "7"]
    assert results(awkward_store) == before


@pytest.mark.parametrize(
    ("sql", "words"),
    [
        ("selec 1", "syntax"),
        ("FROM evnts", '"events"'),
        (" ", "empty"),
        ("SELECT author::INT FROM snippets", "convert"),
    ],
)
def test_a_mistake_gets_a_short_message_and_spoils_no_file(ask, tmp_path, sql, words):
    (tmp_path / "kept.csv").write_text("kept")
    message = ask(sql, "-o", tmp_path / "kept.csv", status=1).stderr
    assert words in message
    assert len(message.splitlines()) <= 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


@pytest.mark.parametrize("sql", re.findall(r"```sql\n(.*?)```", SCHEMA_PAGE, re.S), ids=lambda sql: sql.split("\n")[0])
def test_the_manuals_queries_run(apollo, example_store, sql):
    rows = json.loads(apollo("query", "--store", example_store, "--format", "json", sql).stdout)
    assert rows or "rejects" in sql


def test_every_view_and_column_has_a_comment_and_is_in_the_manual(example_store):
    with duckdb.connect(example_store / "events.duckdb", read_only=True) as stock:
        views = stock.sql("SELECT view_name, comment FROM duckdb_views() WHERE schema_name = 'main' AND NOT internal")
        comments = dict(views.fetchall())
    assert all(comments.values())
    columns = (
        "SELECT table_name, column_name, comment FROM duckdb_columns() WHERE schema_name = 'main' AND NOT internal"
    )
    found = query(example_store, columns)
    assert {view for view, *_ in found} == set(comments)
    for view, column, comment in found:
        assert comment, (view, column)
        assert re.search(rf"^\| `{view}` .*`{column}`", SCHEMA_PAGE, re.M), (view, column)


def test_ctrl_c_stops_an_endless_query_and_leaves_no_file(awkward_store, tmp_path):
    endless = "SELECT sum(hash(a.range * b.range)) FROM range(1000000) AS a, range(1000000) AS b"
    # A test run in the background inherits an ignored SIGINT.
    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from event_detection.cli.main import main; main()"
    )
    command = [sys.executable, "-c", program, "query", endless, "--store", awkward_store, "-o", tmp_path / "sum.csv"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            while process.poll() is None and not any(tmp_path.iterdir()):
                time.sleep(0.05)
            time.sleep(1)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=30)[1].strip() == "Aborted!"
        finally:
            process.kill()
    assert not any(tmp_path.iterdir())


def test_a_read_only_folder_is_named_as_the_cause(ask, tmp_path, monkeypatch):
    # Root may write anywhere, whatever the mode.
    monkeypatch.setattr(os, "access", lambda path, mode: path != tmp_path)
    assert "one.csv cannot be written" in ask("SELECT 1", "-o", tmp_path / "one.csv", status=1).stderr


@pytest.mark.parametrize("padding", ["", "a", "aa"])
def test_a_mistake_that_quotes_other_scripts_is_a_message(ask, padding):
    assert "Malformed JSON" in ask(f"SELECT json_keys('{padding}{'地' * 80}')", status=1).stderr
