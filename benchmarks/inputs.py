"""The inputs of the speed benchmarks, and the floor that their times are divided by."""

import sys
from pathlib import Path

import duckdb

from benchmarks.timing import data_folder

HEADLINES = 903_398
NEW_YEAR = 1_672_531_200

# The least that any detector must do: parse the file, split it into words, and count them by the hour.
FLOOR = """
import sys, duckdb
types = {"content": "VARCHAR", "timestamp": "BIGINT"}
duckdb.execute("CREATE TABLE posts AS FROM read_json($1, columns = $2)", [sys.argv[1], types])
words = "SELECT timestamp // 3600, unnest(string_split(lower(content), ' ')) FROM posts"
duckdb.execute(f"SELECT count(*) FROM (SELECT *, count(*) FROM ({words}) GROUP BY ALL)").fetchall()
"""


def floor(file: Path) -> list[object]:
    return [sys.executable, "-c", FLOOR, file]


def stream(name: str) -> Path:
    return data_folder() / "streams" / f"{name}.parquet"


def export(path: Path, query: str, **parameters: object) -> Path:
    """The result as a JSON array."""
    if not path.exists():
        duckdb.execute(f"COPY ({query}) TO $out (FORMAT json, ARRAY true)", parameters | {"out": str(path)})
    return path


def busy_feed(work: Path, days: int = 1) -> Path:
    """A year of headlines squeezed into one day, and told again on each further day."""
    return export(
        work / f"feed-{days}.json",
        f"""SELECT content, {NEW_YEAR} + (day * {HEADLINES} + file_row_number) * 3600 // 37642 AS timestamp
        FROM read_parquet($file, file_row_number = true), range($days) AS days (day) ORDER BY day, file_row_number""",
        file=str(stream("headlines_2023")),
        days=days,
    )


def repost_storm(work: Path) -> Path:
    """Stock tweets over one day, each reposted 8 times on average and a few of them thousands of times."""
    return export(
        work / "reposts.json",
        f"""WITH tweets AS (SELECT *, file_row_number AS n FROM read_parquet($file, file_row_number = true))
        SELECT if(copy = 0, content, 'RT @user' || author || ': ' || content) AS content,
            {NEW_YEAR} + n * 80000 // 96826 + copy AS timestamp
        FROM (SELECT *, unnest(range(if(n % 1000 = 0, 5000, 4))) AS copy FROM tweets)""",
        file=str(stream("stock_tweets")),
    )


def unspaced(work: Path) -> Path:
    """A quarter of the busy feed, with each word turned into two Chinese characters and the spaces removed."""
    return export(
        work / "unspaced.json",
        """SELECT array_to_string([
                chr(19968 + (hash(word) % 3000)::INT) || chr(19968 + (hash(word) // 3000 % 3000)::INT)
                FOR word IN string_split(lower(content), ' ')], '') AS content, timestamp
        FROM read_json($file) LIMIT $rows""",
        file=str(busy_feed(work)),
        rows=HEADLINES // 4,
    )


def tiny_files(work: Path) -> tuple[Path, Path]:
    """A folder of 5,000 files of 20 headlines, and the same headlines as one file."""
    whole = export(work / "tiny.json", "FROM read_json($file) LIMIT 100000", file=str(busy_feed(work)))
    lines = [line.strip().rstrip(",") for line in whole.read_text(encoding="utf-8").split("\n")[1:100_001]]
    (work / "tiny").mkdir(exist_ok=True)
    for start in range(0, len(lines), 20):
        (work / "tiny" / f"{start:06}.jsonl").write_text("\n".join(lines[start : start + 20]), encoding="utf-8")
    return work / "tiny", whole
