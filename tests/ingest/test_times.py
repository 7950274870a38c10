import pyarrow as pa
import pytest

from event_detection.errors import UserError
from tests.ingest.files import csv_text, json_text, utc, workbook_bytes

SAME_MOMENT = [
    "1710339330",
    "1710339330.0",
    "1710339330000",
    "1,710,339,330",
    "1710339330000000",
    "1710339330000000123",
    "1.71033933E+12",
    "1,71033933E+09",
    "20240313141530",
    "20240313T141530Z",
    "45364.594097222",
    "45364,594097222",
    "2024-03-13T14:15:30Z",
    " 2024-03-13 14:15:30 ",
    "2024-03-13T15:15:30.000+01:00",
    "2024-03-13 19:45:30 +0530",
    "2024-03-13 09:15:30 -05",
    "2024-03-13 14:15:30 UTC",
    "2024-03-13 15:15:30 BST",
    "2024-03-13 2:15:30 PM",
    "2024/03/13 14:15:30",
    "Wed, 13 Mar 2024 14:15:30 GMT",
    "Wed, 13 Mar 2024 07:15:30 PDT",
    "Wed, 13 Mar 24 09:15:30 -0500",
    "Wed Mar 13 14:15:30 +0000 2024",
    "Wed Mar 13 16:15:30 +0200 2024",
    "Wed Mar 13 2024 15:15:30 GMT+0100 (Central European Standard Time)",
    "March 13th, 2024 at 2:15:30\u202fp.m.",
    "13-Mar-24 14:15:30",
    "13/03/2024 14:15:30",
    "3/13/24 2:15:30 PM",
    "13.03.2024, 14:15:30",
    "2024年3月13日 14:15:30",
]


def dated(*times):
    return csv_text([{"text": f"post {number}", "date": time} for number, time in enumerate(times)])


def test_every_spelling_gives_the_same_moment(read):
    result = read(*map(dated, SAME_MOMENT), keep_going=True)
    found = {SAME_MOMENT[row["source_no"]]: row["timestamp"] for row in result.rows}
    assert found == dict.fromkeys(SAME_MOMENT, utc("2024-03-13 14:15:30"))


def test_fractions_days_and_midnight(read):
    meanings = {
        "1710339330.123456": "2024-03-13 14:15:30.123456",
        "1710339330123": "2024-03-13 14:15:30.123",
        "1.5E+12": "2017-07-14 02:40",
        "13 Sept 2024 14:15:30,25": "2024-09-13 14:15:30.25",
        "3/13/2024 12:05 AM": "2024-03-13 00:05",
        "3/13/2024 12:05 PM": "2024-03-13 12:05",
        "2024-03-13": "2024-03-13",
        "20240313": "2024-03-13",
        "45364": "2024-03-13",
    }
    assert read(*map(dated, meanings)).column("timestamp") == list(map(utc, meanings.values()))


def test_what_is_no_time_is_rejected(read):
    wrong = ["soon", "31/02/2024", "2024-03-13 25:00", "2024-03-13 14:15 IST", "13 March", "NaN", "inf", "1e30", "2024"]
    wrong += ["9999-12-31", "14:15", "2024-03-13 14:15:30 tomorrow", "-1e300"]
    result = read(*(dated("2024-03-13", time) for time in wrong))
    assert [report.rejected for report in result.reports] == [1] * len(wrong)
    assert result.rejects[0] == (2, 'cannot read the time "soon"')


def test_small_numbers_in_json_are_seconds(read):
    seconds = [0, 3600, 45364, 123456789]
    result = read(*(json_text([{"content": "a", "timestamp": each}]) for each in seconds))
    assert [moment.timestamp() for moment in result.column("timestamp")] == seconds


def test_each_file_has_its_own_order_of_day_and_month(read):
    result = read(dated("01/02/2024", "13/02/2024"), dated("01/02/2024", "01/13/2024"), dated("01.02.2024"))
    days = ["2024-02-01", "2024-02-13", "2024-01-02", "2024-01-13", "2024-02-01"]
    assert result.column("timestamp") == list(map(utc, days))


def test_the_telling_date_may_come_last(read, small_blocks):
    assert read(dated(*["01/02/2024"] * 400, "01/13/2024")).column("timestamp")[0] == utc("2024-01-02")


@pytest.mark.parametrize(
    "dates", [["05/05/2024", "01/02/2024"], ["13/02/2024", "02/13/2024"], ["01-01-01", "24-03-13"]]
)
def test_an_unclear_order_names_the_record_and_the_flag(read, dates):
    with pytest.raises(UserError, match=r"record \d has .*--date-order"):
        read(dated(*dates))


@pytest.mark.parametrize(
    ("order", "day"), [("day-first", "2003-02-01"), ("month-first", "2003-01-02"), ("year-first", "2001-02-03")]
)
def test_the_order_can_be_given(read, order, day):
    assert read(dated("01/02/03"), date_order=order).column("timestamp") == [utc(day)]


def test_a_given_order_that_the_file_contradicts_is_refused(read):
    with pytest.raises(UserError, match="record 2 has 02/13/2024, which is not day-first"):
        read(dated("02/01/2024", "02/13/2024"), date_order="day-first")


def test_the_zone_applies_only_to_times_without_one(read):
    local = ["2024-07-13 16:00", "13/07/2024 16:00", "45486.6666666667"]
    fixed = ["2024-07-13T14:00:00Z", "1720879200", "Sat Jul 13 14:00:00 +0000 2024", "13 Jul 2024 14:00 GMT"]
    tables = [
        pa.table({"text": ["a"], "time": [moment]})
        for moment in (utc(local[0]).replace(tzinfo=None), utc("2024-07-13 14:00"))
    ]
    result = read(*map(dated, local + fixed), *tables, timezone="Europe/Berlin")
    assert result.column("timestamp") == [utc("2024-07-13 14:00")] * 9


def test_an_unknown_zone_is_named(read):
    with pytest.raises(UserError, match="Europe/Atlantis"):
        read(dated("2024-07-13"), timezone="Europe/Atlantis")


def test_a_day_and_a_time_of_day_in_two_columns_are_joined(read):
    moment = utc("2024-03-13 14:15:30")
    result = read(
        "Date,Time,Text\n13/03/2024,2:15:30 pm,a\n",
        "date,time,text\n2024-03-13,1710339330,a\n",
        workbook_bytes([["Date", "Time", "Text"], [moment.date(), moment.time(), "a"]]),
        pa.table({"date": [moment.date()], "time": [moment.time()], "text": ["a"]}),
    )
    assert result.column("timestamp") == [moment] * 4


def test_without_the_need_for_times_none_stops_a_record(read):
    result = read("title,tags\na,b\n", dated("01/02/2024", "soon"), require_time=False)
    assert result.column("timestamp") == [None] * 3
