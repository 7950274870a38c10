"""Whole runs, by command and by Python, on large, small and awkward inputs."""

import shutil
import sys
from functools import partial
from pathlib import Path

from benchmarks import inputs
from benchmarks.timing import APOLLO, compare, data_folder

PYTHON_RUN = "import sys, event_detection; event_detection.run(sys.argv[1], store=sys.argv[2])"


def main(work: Path) -> None:
    store, feed, sample = work / "store", inputs.busy_feed(work), data_folder() / "apollo"
    fresh = partial(shutil.rmtree, store, ignore_errors=True)

    def run(label: str, source: Path, *flags: str, floor_of: Path | None = None, repeats: int = 3) -> None:
        command = [APOLLO, "run", source, "--store", store, *flags]
        compare(label, command, inputs.floor(floor_of or source), "its floor", repeats, before=fresh)

    compare("--help", [APOLLO, "--help"], [sys.executable, "-c", "pass"], "a bare Python start", repeats=15)
    files = ["-c", sample / "config.toml", "-s", sample / "expected_stopwords.txt", "-i", sample / "sample.json"]
    compare("detect, Apollo's sample", [APOLLO, "detect", *files], inputs.floor(feed), "the feed's floor", repeats=5)
    compare("stopwords, Apollo's sample", [APOLLO, "stopwords", *files[-2:]], inputs.floor(feed), "the feed's floor")
    run("run, Apollo's sample", sample / "sample.json")
    run("run --detector pairs, the feed", feed, "--detector", "pairs", repeats=15)
    run("run, the feed as one window", feed, "--window", "24h")
    run("run, a storm of reposts", inputs.repost_storm(work))
    run("run, text without spaces", inputs.unspaced(work))
    folder, whole = inputs.tiny_files(work)
    run("run, 5,000 tiny files", folder, floor_of=whole)
    compare(
        "Python run, the feed",
        [sys.executable, "-c", PYTHON_RUN, feed, store],
        inputs.floor(feed),
        "its floor",
        before=fresh,
    )
    run("run, the feed", feed)
    for command in (["status"], ["events"], ["query", "SELECT count(*) FROM event_snippets"], ["places", "export"]):
        compare(" ".join(command), [APOLLO, *command, "--store", store], inputs.floor(feed), "the feed's floor")
