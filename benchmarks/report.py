"""The report of a year of headlines, and the commands that read a store."""

from pathlib import Path

from benchmarks.inputs import busy_feed, floor, stream
from benchmarks.timing import APOLLO, compare, time_process


def main(work: Path) -> None:
    store, page = ["--store", work / "store"], work / "report.html"
    time_process([APOLLO, "run", stream("headlines_2023"), "--window", "1d", *store])
    commands: dict[str, list[object]] = {
        "report, all of 2023": ["report", "-o", page],
        "report, February": ["report", "--from", "2023-02-01", "--to", "2023-03-01", "-o", work / "february.html"],
        "events": ["events"],
        "events, searching every snippet": ["events", "earthquake", "turkey"],
        "query, every snippet as CSV": ["query", "SELECT timestamp, content FROM snippets", "--format", "csv"],
    }
    for label, command in commands.items():
        compare(label, [APOLLO, *command, *store], floor(busy_feed(work)), "the floor")
    print(f"The report of 2023 is {page.stat().st_size / 1e6:.1f} MB.")
