"""One bad record costs only itself, and input past a limit is refused."""

import gzip
import json
import zipfile

import openpyxl
import pytest

from event_detection.errors import UserError
from event_detection.ingest import limits
from tests.ingest.files import EXPECTED, POSTS, csv_text, json_text, lines_text

GOOD = [json_text(post).encode() for post in POSTS]
BAD_RECORDS = {
    b'{"content": "half \\ud83d", "timestamp": 1710339330}': "half an emoji",
    b'{"content": "half \xed\xa0\xbd", "timestamp": 1710339330}': "not valid text",
    b'{"content": null, "timestamp": 1710339330}': "no text in `content`",
    b'{"content": {"a": 1}, "timestamp": 1710339330}': "no text in `content`",
    b'{"content": "a"}': "no time in `timestamp`",
    b'{"content": "a" "timestamp": 1}': "not valid JSON",
    b'{"content": "%s", "timestamp": 1}' % (b"a" * (limits.TEXT_BYTES + 1)): "limit of 1 MB",
    b"null": "no text",
}


@pytest.mark.parametrize("record", BAD_RECORDS, ids=BAD_RECORDS.values())
def test_a_bad_json_record_is_rejected_alone(read, record):
    records = [GOOD[0], record, *GOOD[1:]]
    result = read(b"\n".join(records), b"[%s]" % b",".join(records), b'{"posts": [%s]}' % b",\n".join(records))
    assert result.posts == EXPECTED * 3
    assert [(position, BAD_RECORDS[record] in reason) for position, reason in result.rejects] == [(2, True)] * 3


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (b'9,2024-03-05,"never closed,cy', "quotation mark"),
        (b"9,2024-03-05,one, two,cy", "5 cells, but the header has 4"),
        (b"9,2024-03-05,half \xf0\x9f,cy", "not valid text"),
        (b"9,,no time,cy", "no time"),
    ],
)
def test_a_bad_csv_row_is_rejected_alone(read, row, reason):
    header, first, rest = csv_text().encode().split(b"\n", 2)
    result = read(b"\n".join([header, first, row, rest]))
    assert result.posts == EXPECTED
    assert [(position, reason in text) for position, text in result.rejects] == [(2, True)]


def test_a_cut_off_file_gives_its_whole_records(read):
    feed = "<rss><channel>" + "<item><title>a</title><pubDate>2024-03-05</pubDate></item>" * 3
    times_last = "text,time\n" + "a,1710339330\n" * 3
    texts = [lines_text(), json_text(), json_text({"posts": POSTS}, indent=1), csv_text(), feed]
    result = read(*(text[:-25] for text in texts[:3]), texts[3][:-4], feed[:-25], times_last[:-4])
    assert [(report.records, report.rejected) for report in result.reports] == [(3, 1)] * 6
    assert {position for position, _ in result.rejects} == {3}


def test_a_document_that_is_cut_off_between_lists_says_so(read):
    result = read(json_text({"monday": POSTS})[:-1] + ', "tues')
    assert (result.posts, result.rejects) == (EXPECTED, [(4, "it is cut off")])


def test_lines_may_start_in_the_middle_of_a_record(read):
    result = read(lines_text()[-30:] + lines_text())
    assert (result.posts, result.rejects) == (EXPECTED, [(1, "it is not valid JSON")])


def test_a_cut_off_archive_says_so(read):
    result = read(gzip.compress(lines_text().encode())[:-4])
    assert (result.posts, result.rejects) == (EXPECTED, [(4, "the compressed file is cut off here")])


@pytest.mark.parametrize(
    "broken", [b'{"content": "5" nail", "timestamp": 1}', b'{"content": "a"', b'{"content": "a"}}']
)
@pytest.mark.parametrize("separator", [b",", b",\n"])
def test_a_list_whose_records_cannot_be_told_apart_is_refused(read, broken, separator):
    with pytest.raises(UserError, match=r"posts\d+: record 4: a (bracket|quotation|closing)"):
        read(b"[%s]" % separator.join([*GOOD, broken, *GOOD]))


def test_a_file_of_mostly_rejects_is_an_error(read):
    with pytest.raises(UserError, match=r'posts\d+: record 2: cannot read the time "x"\. 2 of 3 records'):
        read("text,date\na,2024-03-05\nb,x\nc,y\n")


def test_with_keep_going_a_failed_file_adds_nothing(read, tmp_path, small_blocks):
    late_fault = json_text(POSTS * 50)[:-1] + "}]"
    result = read(late_fault, json_text(), tmp_path / "gone", "text,date\na,x\n", "a,b\n1,2\n", keep_going=True)
    assert [report.error is None for report in result.reports] == [False, True, False, False, False]
    assert "gone: No such file" in result.reports[2].error
    assert (result.posts, result.rejects) == (EXPECTED, [])


def test_records_past_the_limits(read):
    deep = b'{"content": "a", "timestamp": 1, "x": %s}' % (b"[" * 50_000 + b"]" * 50_000)
    long = json.dumps({"content": "a", "timestamp": 1, "x": "x" * limits.RECORD_BYTES}).encode()
    result = read(b"\n".join([*GOOD, deep, long, *GOOD]))
    assert (result.posts, result.rejects) == (EXPECTED * 2, [(4, limits.TOO_DEEP), (5, limits.RECORD_TOO_LONG)])
    with pytest.raises(UserError, match="record 2: it is nested more than the limit of 200"):
        read(b"[%s, %s]" % (GOOD[0], deep))


def test_a_first_record_may_be_longer_than_a_block(read, small_blocks):
    records = [POSTS[0] | {"page": "x" * 2000}, *POSTS[1:]]
    assert read(json_text(records), lines_text(records)).posts == EXPECTED * 2


@pytest.mark.parametrize(
    "start", [b'[{"content": "', b"text,date\n", b"<rss><item><title>", GOOD[0] + b"\n{"], ids=range(4)
)
def test_an_endless_record_is_refused_before_its_end(read, start):
    # Ten gigabytes, unpacked.
    bomb = gzip.compress(start) + gzip.compress(b"a" * 10_000_000) * 1000
    with pytest.raises(UserError, match="limit of 16 MB"):
        read(bomb)


def test_xml_entities_neither_multiply_nor_read_files(read, tmp_path):
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(10))
    (tmp_path / "private").write_text("private")
    for declarations in (f'<!ENTITY e0 "lol">{entities}', f'<!ENTITY e10 SYSTEM "{(tmp_path / "private").as_uri()}">'):
        with pytest.raises(UserError, match="the XML is broken"):
            read(f"<!DOCTYPE rss [{declarations}]><rss><item><title>&e10;</title></item></rss>")


def test_a_stray_cell_far_out_is_refused(read, tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = workbook.active["XFD1000000"] = "text"
    workbook.save(tmp_path / "wide.xlsx")
    with pytest.raises(UserError, match="reaches to row 1,000,000 and column 16,384"):
        read(tmp_path / "wide.xlsx")

    workbook.active["XFD1000000"] = None
    workbook.active["XFD1000000"].number_format = "0.0"
    workbook.active["A2"] = "only formatted"
    workbook.save(tmp_path / "wide.xlsx")
    assert read(tmp_path / "wide.xlsx", require_time=False).column("content") == ["only formatted"]


def test_a_zip_archive_must_be_unpacked(read, tmp_path):
    with zipfile.ZipFile(tmp_path / "posts.zip", "w") as archive:
        archive.writestr("posts.json", json_text())
    with pytest.raises(UserError, match="Unpack it"):
        read(tmp_path / "posts.zip")
