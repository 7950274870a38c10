import json

import pyarrow as pa
import pytest

from event_detection.errors import UserError
from tests.ingest.files import csv_text, json_text, lines_text, utc

DAY = "2024-03-13"


def test_usual_names_in_any_spelling(read):
    headers = ["Tweet Text,Tweet Date", "BODY,createdAt", "headline,pub-date", "message,posted_at", "text,timestamp_ms"]
    result = read(*(f"{header}\nfire,{DAY}\n" for header in headers))
    assert result.posts == [(None, utc(DAY), "fire", None)] * len(headers)


def test_a_title_goes_above_the_body(read):
    result = read(f"Subject,Body,Date\nOutage,No login,{DAY}\nSlow,,{DAY}\n,Help,{DAY}\n,,{DAY}\n")
    assert result.column("content") == ["Outage\nNo login", "Slow", "Help"]
    assert result.report.skipped == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"Export\n\nwhat;date;who\nfire, smoke, ash;{DAY};ann\n", "--text-field: what, date, who"),
        (f"message,comment,date\na,b,{DAY}\n", "`message` or `comment`. Name one of these with --text-field"),
        (json_text([{"text": "a", "when": {"utc": DAY}}]), r"--time-field: text, when\.utc"),
        (json_text({"rows": [{"what": "a", "date": DAY}]}), "--text-field: date, what"),
    ],
    ids=range(4),
)
def test_an_unclear_choice_lists_the_columns_and_the_flag(read, content, message):
    with pytest.raises(UserError, match=message):
        read(content)


def test_fields_can_be_named_by_path(read):
    record = {"post": {"Parts": ["x", "fire"], "a/b": DAY}, "by": {"nick": "ann"}, "text": "not this"}
    flat = {"post.Parts.1": "fire", "post.a/b": DAY, "by": json.dumps(record["by"])}
    contents = (
        json_text([record]),
        pa.Table.from_pylist([record]),
        json_text([flat | {"by": record["by"]}]),
        csv_text([flat]),
    )
    result = read(*contents, text_field="post.parts.1", time_field="post.a/b", author_field="by.nick")
    assert result.posts == [(None, utc(DAY), "fire", "ann")] * 4


def test_a_named_field_that_is_missing_is_an_error(read):
    with pytest.raises(UserError, match="--author-field names `usr`, but the fields are date, text"):
        read(json_text([{"text": "a", "date": DAY}]), author_field="usr")


def test_names_with_quotes_stay_names(read):
    name = "it's \"x\"'); DROP TABLE staged; --"
    record = {name: "fire", "date": DAY, name + "2": "kept"}
    result = read(json_text([record]), csv_text([record]), text_field=name)
    assert result.column("content") == ["fire"] * 2
    assert [json.loads(each) for each in result.column("extra")] == [{name + "2": "kept"}] * 2


def test_other_fields_are_kept_with_their_types(read):
    records = [
        {"text": "a", "date": DAY, "likes": 1, "score": 2, "zip": "01234", "ok": True, "ref": 9999999999999999999},
        {"text": "b", "date": DAY, "likes": 20, "score": 0.5, "zip": "98765", "ok": False, "ref": 1},
    ]
    result = read(json_text(records), csv_text(records))
    types = {"likes": "BIGINT", "score": "DOUBLE", "zip": "VARCHAR", "ok": "BOOLEAN", "ref": "VARCHAR"}
    assert [report.fields for report in result.reports] == [types, types]
    assert json.loads(result.rows[0]["extra"]) == {name: records[0][name] for name in types}


def test_a_field_may_first_turn_up_late(read):
    plain = [{"text": f"post {number}", "date": DAY} for number in range(300)]
    late = {"text": "last", "date": DAY, "author": "ann", "tags": ["fire"]}
    result = read(lines_text([*plain, late]), lines_text([late, *plain]))
    assert [(row["author"], row["tags"]) for row in result.rows if row["content"] == "last"] == [("ann", ["fire"])] * 2


def test_spellings_of_tags(read):
    spellings = ["<ale><hop-type>", "|ale|hop-type|", "ale, hop-type", "#ale #hop-type", "['ale', 'hop-type']"]
    spellings += ["ale hop-type", '["ale", "hop-type"]', ["ale", "hop-type"], [{"name": "ale"}, {"name": "hop-type"}]]
    result = read(*(json_text([{"text": "a", "date": DAY, "tags": tags}]) for tags in [*spellings, "New York", [], ""]))
    assert result.column("tags") == [["ale", "hop-type"]] * len(spellings) + [["New York"], None, None]


def test_spellings_of_counts(read):
    counts = ["1200", "1,200", "1.200", "1\xa0200", "1200.0", "1.2K", "1.20E+03", "n/a", ""]
    result = read(csv_text([{"text": "a", "date": DAY, "Retweets": count} for count in counts]))
    assert result.column("reposts") == [1200] * 7 + [None] * 2


def test_ids_that_a_spreadsheet_rounded_join_no_posts(read):
    result = read(f"id,text,date\n1.44072E+18,a,{DAY}\n1.44072E+18,a,{DAY}\n12.0,b,{DAY}\n")
    assert result.column("source_id") == [None, None, "12"]
    assert len(set(result.column("snippet_id"))) == 3


def test_replies_are_not_taken_for_posts_whose_time_is_unclear(read):
    with pytest.raises(UserError, match="--time-field"):
        read(json_text([{"text": "post", "when": DAY, "replies": [{"text": "reply", "date": DAY}]}]))


def test_content_and_timestamp_added_to_an_export_are_taken(read):
    tweet = {"id_str": "1", "created_at": "Wed Mar 13 14:15:30 +0000 2024", "text": "raw"}
    assert read(json_text([tweet | {"content": "cleaned", "timestamp": DAY}])).posts == [
        ("1", utc(DAY), "cleaned", None)
    ]
