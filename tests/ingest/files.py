"""Invented posts, and ways to write and read them."""

import csv
import io
import json
from dataclasses import dataclass
from datetime import UTC, datetime

import openpyxl

from event_detection.ingest.reading import SourceReport

POSTS = [
    {"id": 1440716895355764743, "timestamp": "2024-03-05 09:15:30", "content": "Café shut – 5 € fee", "author": "José"},
    {
        "id": 1440716895355764744,
        "timestamp": "2024-03-14 22:05:00",
        "content": 'He said "run"; we, ran',
        "author": "ann",
    },
    {
        "id": 1440716895355764745,
        "timestamp": "2024-03-15 00:00:07",
        "content": "Flood\nin Köln [1] {a}\\",
        "author": "bo",
    },
]


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


EXPECTED = [(str(post["id"]), utc(post["timestamp"]), post["content"], post["author"]) for post in POSTS]


@dataclass
class Result:
    reports: list[SourceReport]
    rows: list[dict]
    # Position and reason.
    rejects: list[tuple[int, str]]

    @property
    def report(self):
        [only] = self.reports
        return only

    @property
    def posts(self):
        return [(row["source_id"], row["timestamp"], row["content"], row["author"]) for row in self.rows]

    def column(self, name):
        return [row[name] for row in self.rows]


def json_text(records=POSTS, **options):
    return json.dumps(records, ensure_ascii=False, **options)


def lines_text(records=POSTS):
    return "".join(json_text(record) + "\n" for record in records)


def table_rows(records=POSTS):
    return [list(records[0]), *([str(value) for value in record.values()] for record in records)]


def csv_text(records=POSTS, **options):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | options).writerows(table_rows(records))
    return text.getvalue()


def workbook_bytes(*sheets):
    workbook = openpyxl.Workbook()
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    workbook.save(data := io.BytesIO())
    return data.getvalue()
