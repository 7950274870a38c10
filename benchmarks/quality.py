"""How well each detector finds the labelled events of each stream, through `apollo run` with default settings."""

import shutil
from itertools import product
from pathlib import Path

import duckdb

from benchmarks import inputs
from benchmarks.scoring import scores
from benchmarks.timing import APOLLO, data_folder, time_process
from event_detection.store.views import open_views

STREAMS = ("events2012", "events2012_noisy", "news_stories", "crises")
DETECTORS = ("stories", "pairs", "segments")
WINDOWS = ("24h", "1h")

# Where a snippet is in several events, the largest counts.
LABELS = """
WITH sizes AS (SELECT event_id, count(*) AS size FROM event_snippets GROUP BY ALL),
found AS (
    SELECT source_id, arg_max(event_id, (size, event_id)) AS event_id
    FROM event_snippets JOIN sizes USING (event_id) JOIN snippets USING (snippet_id)
    GROUP BY ALL
)
SELECT
    if(event IS NULL, -1, dense_rank() OVER (ORDER BY event) - 1) AS true,
    if(event_id IS NULL, -1, dense_rank() OVER (ORDER BY event_id) - 1) AS found,
    coalesce(block, timestamp // 86400) AS blocks
FROM (FROM read_parquet($stream) UNION ALL BY NAME SELECT NULL::BIGINT AS block WHERE false)
LEFT JOIN found ON id = source_id
"""


def measure(stream: Path, store: Path, detector: str, window: str) -> dict[str, float]:
    """Run a detector over a stream that has `id`, `timestamp`, `content`, `event` and perhaps `block`."""
    unlabelled = store.with_name(f"{stream.stem}-unlabelled.parquet")
    duckdb.read_parquet(str(stream)).select("id, timestamp, content").write_parquet(str(unlabelled))
    if detector == "segments":
        wiki = data_folder() / "wiki"
        titles = wiki / "standin-all-titles-in-ns0.gz", wiki / "wordnet-lemmas.gz"
        time_process([APOLLO, "wiki", "import", *titles, "--anchors", wiki / "anchors-wtq.tsv.gz", "--store", store])
    time_process([APOLLO, "run", unlabelled, "--store", store, "--detector", detector, "--window", window])
    with open_views(store) as db:
        return scores(**db.connection.execute(LABELS, {"stream": str(stream)}).fetchnumpy())


def main(work: Path) -> None:
    present = [name for name in STREAMS if inputs.stream(name).exists()]
    for name in sorted(set(STREAMS) - set(present)):
        print(f"Skipped {name}: there is no {inputs.stream(name)}.")
    for number, (detector, window, name) in enumerate(product(DETECTORS, WINDOWS, present)):
        figures = measure(inputs.stream(name), work / "quality-store", detector, window)
        shutil.rmtree(work / "quality-store")
        if not number:
            print("| Detector | Window | Stream | " + " | ".join(figures) + " |")
        print(f"| {detector} | {window} | {name} |", *(f"{each:.1f} |" for each in figures.values()), flush=True)
