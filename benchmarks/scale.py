"""Cost follows the work: ten times the input, a year of hourly windows, and one more hour after that year."""

import os
import shutil
from functools import partial
from pathlib import Path

from benchmarks import inputs
from benchmarks.timing import APOLLO, compare, time_process

YEAR_END = inputs.NEW_YEAR + 365 * 86400
# The last afternoon of the year is the hour to add.
LAST_HOUR = YEAR_END - 8 * 3600


def main(work: Path) -> None:
    feed, stores = inputs.busy_feed(work), work / "stores"
    fresh = partial(shutil.rmtree, stores, ignore_errors=True)

    def run(source: Path, store: str, *flags: str) -> list[object]:
        return [APOLLO, "run", source, "--store", stores / store, *flags]

    def headlines(start: int, stop: int) -> Path:
        query = "FROM read_parquet($file) WHERE timestamp >= $start AND timestamp < $stop"
        return inputs.export(
            work / f"{start}-{stop}.json", query, file=str(inputs.stream("headlines_2023")), start=start, stop=stop
        )

    for detector in ("stories", "pairs"):
        large, small = (run(file, file.stem, "--detector", detector) for file in (inputs.busy_feed(work, 10), feed))
        compare(f"{detector}, ten days of the feed", large, small, "one day", repeats=1, before=fresh)
    year = run(inputs.stream("headlines_2023"), "whole")
    compare("2023 in 8,760 windows", year, inputs.floor(feed), "the feed's floor", 1, fresh, baselines_around=5)

    time_process(run(headlines(0, LAST_HOUR), "year"))
    time_process(run(headlines(LAST_HOUR - 2 * 86400, LAST_HOUR), "days"))

    def restore() -> None:
        for name in ("year", "days"):
            shutil.rmtree(stores / f"{name}-copy", ignore_errors=True)
            shutil.copytree(stores / name, stores / f"{name}-copy", copy_function=os.link)

    hour = headlines(LAST_HOUR, LAST_HOUR + 3600)
    compare("one more hour after a year", run(hour, "year-copy"), run(hour, "days-copy"), "after two days", 7, restore)
