"""The `segments` detector with the sample lexicon, and with one as large as English Wikipedia's."""

import gzip
import shutil
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from benchmarks import inputs
from benchmarks.timing import APOLLO, compare, data_folder, time_process
from event_detection.arrays import to_lists

TITLES = 18_000_000
BLOCK = 500_000


def generated_titles(work: Path, real: Path) -> Path:
    """The real titles, then random runs of their words. One word in ten is new, as most of Wikipedia's are rare."""
    path = work / "generated-titles.gz"
    if path.exists():
        return path
    text = gzip.decompress(real.read_bytes()).decode()
    words, random = pa.array(text.replace("_", " ").split()), np.random.default_rng(0)
    with gzip.open(path, "wt", compresslevel=1, encoding="utf-8") as file:
        file.write(text)
        for done in range(text.count("\n") - 1, TITLES, BLOCK):
            lengths = random.choice([2, 2, 2, 3, 3, 4, 5], min(BLOCK, TITLES - done))
            count = lengths.sum()
            endings = pc.if_else(random.random(count) < 0.1, pa.array(random.integers(100, size=count)).cast("str"), "")
            chosen = pc.binary_join_element_wise(words.take(random.integers(len(words), size=count)), endings, "")
            file.write("\n".join(pc.binary_join(to_lists(lengths, chosen), "_").to_pylist()) + "\n")
    return path


def main(work: Path) -> None:
    wiki, store, feed = data_folder() / "wiki", work / "segments-store", inputs.busy_feed(work)
    real = wiki / "standin-all-titles-in-ns0.gz"
    rest = [wiki / "wordnet-lemmas.gz", "--anchors", wiki / "anchors-wtq.tsv.gz"]

    def fresh(lexicon: Path) -> None:
        shutil.rmtree(store, ignore_errors=True)
        shutil.copytree(lexicon, store)

    def run(label: str, lexicon: Path, source: Path, *flags: str) -> None:
        command = [APOLLO, "run", source, "--detector", "segments", "--store", store, *flags]
        compare(f"segments, {label}", command, inputs.floor(feed), "the feed's floor", before=partial(fresh, lexicon))

    sample, large = work / "sample-lexicon", work / "large-lexicon"
    time_process([APOLLO, "wiki", "import", real, *rest, "--store", sample])
    run("the feed", sample, feed)
    run("the feed as one window", sample, feed, "--window", "24h")
    run("the same headlines over a year", sample, inputs.stream("headlines_2023"))

    command = [APOLLO, "wiki", "import", generated_titles(work, real), *rest, "--store", large]
    compare("wiki import, 18 million titles", command, inputs.floor(feed), "the feed's floor", repeats=1)
    run("the feed, 18 million titles", large, feed)
