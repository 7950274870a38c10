"""`apollo ingest` on each main format, against DuckDB's own copy of the same file to Parquet."""

import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import duckdb

from benchmarks.inputs import busy_feed, tiny_files
from benchmarks.timing import APOLLO, compare

COPY = "import sys, duckdb; duckdb.sql(f\"FROM '{sys.argv[1]}'\").write_parquet(sys.argv[2])"
READ_WORKBOOK = "import sys, fastexcel; fastexcel.read_excel(sys.argv[1]).load_sheet(0, eager=True)"

PLAIN = "FROM feed"
WRITTEN = "SELECT content AS text, make_timestamp(timestamp * 1000000) AS created_at FROM feed"
WIDE = """SELECT 1600000000000000000 + rowid AS id, make_timestamp(timestamp * 1000000) AS created_at, content AS text,
    'user' || hash(content) % 50000 AS author, hash(content) % 300 AS retweets, hash(rowid) % 900 AS likes, 'en' AS lang
    FROM feed"""
FILES = {
    "posts.jsonl": PLAIN,
    "posts.jsonl.gz": PLAIN,
    "posts.csv": WRITTEN,
    "posts.tsv": WRITTEN,
    "posts.parquet": PLAIN,
    "seven-columns.jsonl": WIDE,
    "seven-columns.csv": WIDE,
    "seven-columns.parquet": WIDE,
}


def main(work: Path) -> None:
    def measure(label: str, source: Path, baseline: list[object], baseline_label: str) -> None:
        ours = [APOLLO, "ingest", source, "--store", work / "store"]
        compare(label, ours, baseline, baseline_label, before=lambda: shutil.rmtree(work / "store", ignore_errors=True))

    def against_copy(label: str, source: Path, files: Path) -> None:
        measure(label, source, [sys.executable, "-c", COPY, files, work / "copy.parquet"], "DuckDB's copy")

    feed = busy_feed(work)
    against_copy("posts.json", feed, feed)
    duckdb.execute("CREATE OR REPLACE TABLE feed AS FROM read_json($1)", [str(feed)])
    for name, query in FILES.items():
        duckdb.execute(f"COPY ({query}) TO '{work / name}'" + (" (DELIMITER '\t')" if name.endswith("tsv") else ""))
        against_copy(name, work / name, work / name)
    folder, _ = tiny_files(work)
    against_copy("5,000 files of 20 lines", folder, folder / "*.jsonl")

    if not find_spec("xlsxwriter"):
        print("xlsxwriter is not installed, so xlsx is skipped.")
        return
    workbook = write_workbook(work / "posts.xlsx")
    measure(workbook.name, workbook, [sys.executable, "-c", READ_WORKBOOK, workbook], "fastexcel alone")


def write_workbook(path: Path) -> Path:
    import xlsxwriter

    options = {"default_date_format": "yyyy-mm-dd hh:mm:ss", "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(path, options) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate([("text", "created_at"), *duckdb.sql(WRITTEN).fetchall()]):
            sheet.write_row(number, 0, row)
    return path
