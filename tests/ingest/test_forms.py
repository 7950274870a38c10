"""However the same posts are saved, they give the same snippets."""

import bz2
import codecs
import csv
import gzip
import io
import json
import lzma
from datetime import datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from event_detection.errors import UserError
from tests.ingest.files import EXPECTED, POSTS, csv_text, json_text, lines_text, table_rows, utc, workbook_bytes


def parquet_bytes(records=POSTS):
    pq.write_table(pa.Table.from_pylist(records), data := io.BytesIO())
    return data.getvalue()


def zstd_with_long_window(data):
    """One raw block in a frame that asks for a 2 GB window, as Pushshift's dumps do."""
    return b"\x28\xb5\x2f\xfd\x00\xa8" + (len(data) << 3 | 1).to_bytes(3, "little") + data


def with_times(convert):
    return [post | {"timestamp": convert(post["timestamp"])} for post in POSTS]


HEADER, *ROWS = table_rows()
TITLE = "Posts of March\nExported,2024-04-01\n\n"
FORMS = {
    "json": json_text(),
    "json indented": json_text(indent=2),
    "json escaped": json.dumps(POSTS),
    "json wrapped": json_text({"title": "March", "date": "2024-04-01", "users": [{"name": "x"}], "posts": POSTS}),
    "json wrapped by day": json_text({"tags": ["a"], "5th": POSTS[:1], "later": POSTS[1:]}, indent=1),
    "json pages": lines_text([{"page": 1, "items": POSTS[:2]}, {"page": 2, "items": POSTS[2:]}]),
    "json objects end to end": "".join(json_text(post, indent=1) for post in POSTS),
    "json with comment and trailing comma": "// March\n" + json_text()[:-1] + ",]",
    "json keys in capitals": json_text([{key.upper(): value for key, value in post.items()} for post in POSTS]),
    "json utf-16": json_text().encode("utf-16"),
    "json windows-1252": json_text().encode("cp1252"),
    "lines": lines_text(),
    "lines without last line end": lines_text().rstrip(),
    "lines with crlf and empty lines": lines_text().replace("\n", "\r\n\r\n   \r\n"),
    "lines with byte-order mark": codecs.BOM_UTF8 + lines_text().encode(),
    "csv": csv_text(),
    "csv with byte-order mark": csv_text().encode("utf-8-sig"),
    "csv windows-1252": csv_text().encode("cp1252"),
    "csv utf-16 big-endian": csv_text().encode("utf-16-be"),
    "csv crlf": csv_text(lineterminator="\r\n"),
    "csv cr": csv_text(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "csv semicolons": "sep=;\n" + csv_text(delimiter=";"),
    "csv pipes": csv_text(delimiter="|"),
    "csv with title": TITLE + csv_text(),
    "csv with empty rows": csv_text(lineterminator="\r\n").replace("\r\n", "\n\n,,,\n \n"),
    "csv with trailing separators": csv_text(lineterminator="\r\n").replace("\r\n", ",\n"),
    "csv with spaces": csv_text(quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "csv header in another case": csv_text().replace(",".join(HEADER), "ID, Created At ,Text,Author"),
    "tsv": csv_text(delimiter="\t"),
    "tsv utf-16": csv_text(delimiter="\t", lineterminator="\r\n").encode("utf-16"),
    "xlsx": workbook_bytes([HEADER, *ROWS]),
    "xlsx with dates": workbook_bytes([HEADER, *([a, datetime.fromisoformat(b), c, d] for a, b, c, d in ROWS)]),
    "xlsx with title and notes": workbook_bytes(
        [["Read me"]], [["March"], [], *([None, *row] for row in table_rows())]
    ),
    "xlsx in two sheets": workbook_bytes([HEADER, ROWS[0], [], ROWS[1]], [HEADER, ROWS[2]]),
    "xml": "<posts-of-march>"
    + "".join("<post>" + "".join(f"<{k}>{v}</{k}>" for k, v in post.items()) + "</post>" for post in POSTS)
    + "</posts-of-march>",
    "parquet": parquet_bytes(),
    "parquet with times": parquet_bytes(with_times(utc)),
    "table with nanoseconds": pa.Table.from_pylist(with_times(datetime.fromisoformat)).cast(
        pa.schema({"id": pa.uint64(), "timestamp": pa.timestamp("ns"), "content": pa.binary(), "author": pa.string()})
    ),
    "gzip": gzip.compress(lines_text().encode()),
    "gzip of parquet": gzip.compress(parquet_bytes()),
    "bzip2": bz2.compress(csv_text().encode("cp1252")),
    "xz": lzma.compress(json_text().encode()),
    "zstd": pa.compress(csv_text().encode(), "zstd", asbytes=True),
    "zstd with a long window": zstd_with_long_window(lines_text().encode()),
}


@pytest.fixture(scope="module")
def ids(read):
    return read(json_text()).column("snippet_id")


@pytest.mark.parametrize("form", FORMS)
def test_a_form_gives_the_same_snippets(read, ids, form):
    result = read(FORMS[form])
    assert result.posts == EXPECTED
    assert result.column("snippet_id") == ids
    assert (result.report.records, result.report.skipped, result.rejects) == (3, 0, [])


def test_files_read_together_give_what_each_gives_alone(read):
    result = read(*FORMS.values())
    assert result.posts == EXPECTED * len(FORMS)
    assert [report.records for report in result.reports] == [3] * len(FORMS)


@pytest.mark.parametrize(
    "content",
    ["", " \n", "[]", '{"name": "chat", "messages": []}', "text,date\n", workbook_bytes([HEADER])],
    ids=range(6),
)
def test_an_empty_file_holds_nothing(read, content):
    assert read(content).report.records == 0


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("it’s £5", "cp1252"),
        ("Землетрясение на Бали, есть жертвы", "cp1251"),
        ("Trzęsienie ziemi w Łodzi, są ranni, służby już działają", "cp1250"),
        ("茨城県で地震がありました", "cp932"),
    ],
)
def test_windows_code_pages_are_told_apart(read, text, encoding):
    assert read(f"text;date\n{text};2024-03-05\n".encode(encoding)).column("content") == [text]


def test_an_encoding_can_be_named(read):
    assert read("text,date\ncafé,2024-03-05\n".encode("cp850"), encoding="cp850").column("content") == ["café"]


def test_the_first_accent_may_come_late(read, small_blocks):
    text = "text,date\n" + "plain,2024-03-05\n" * 200 + "café,2024-03-05\n"
    assert read(text.encode("cp1252")).column("content")[-1] == "café"


def test_tsv_without_quoting_keeps_its_quotes(read):
    texts = ['"Run, he said', '5" nails', 'and so it ends"', '"Quoted" at first']
    assert read("text\tdate\n" + "".join(f"{text}\t2024-03-05\n" for text in texts)).column("content") == texts


def test_csv_may_escape_quotes_with_backslashes(read):
    assert read('text,date\n"say \\"hi\\", Bo",2024-03-05\n').column("content") == ['say "hi", Bo']


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a kind of file"),
        ("<!DOCTYPE html><html><body>Log in</body></html>", "web page"),
        (parquet_bytes()[:-20], "Parquet file is damaged"),
        (workbook_bytes([HEADER])[:-200], "workbook is damaged"),
        (gzip.compress(lines_text().encode())[:30] + bytes(200), "damaged|cut off|record 1"),
    ],
    ids=range(5),
)
def test_other_files_are_refused_with_the_cause(read, content, cause):
    with pytest.raises(UserError, match=cause):
        read(content)
