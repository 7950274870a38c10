"""The geoparser's quality on four labelled corpora, and its speed against spaCy's small model.

SPACY_PYTHON names a Python that has spaCy and en_core_web_sm, if this one does not.
"""

import json
import math
import os
import subprocess
import sys
from collections.abc import Collection
from pathlib import Path
from typing import Any

from benchmarks.timing import APOLLO, compare, data_folder, time_process

Document = dict[str, Any]

# Every fourth of the 19 disasters in alphabetical order. The recogniser is not trained on them.
UNSEEN_DISASTERS = (
    "canada_wildfires_2016",
    "hurricane_dorian_2019",
    "hurricane_maria_2017",
    "kerala_floods_2018",
    "puebla_mexico_earthquake_2017",
)
TOLERANCE_KM = 161
SPACY = """
import json, sys, spacy
model = spacy.load("en_core_web_sm", enable=["ner"])
texts = [json.loads(line)["text"] for line in open(sys.argv[1], encoding="utf-8")]
for document in model.pipe(texts, batch_size=256):
    print([(each.start_char, each.end_char) for each in document.ents if each.label_ in ("GPE", "LOC", "FAC")])
"""


def corpus_path(name: str) -> Path:
    return data_folder() / "places" / "corpora" / f"{name}.jsonl"


def read_documents(lines: bytes) -> list[Document]:
    return [json.loads(line) for line in lines.splitlines()]


def accuracy(gold: list[Document], found: list[Document]) -> float:
    """The share of located toponyms that got the right id or a point near enough. No answer is wrong."""
    verdicts = [
        answer["lat"] is not None
        and (answer["geonameid"] == (truth["geonameid"] or 0) or kilometres(truth, answer) <= TOLERANCE_KM)
        for labelled, parsed in zip(gold, found, strict=True)
        for truth, answer in zip(labelled["toponyms"], parsed["toponyms"], strict=True)
        if truth["lat"] is not None
    ]
    return sum(verdicts) / len(verdicts)


def span_scores(gold: list[Document], found: list[Document]) -> tuple[float, float, float]:
    """Precision, recall and F1 of exact spans."""
    truths, answers = (
        {(row, each["start"], each["end"]) for row, document in enumerate(side) for each in document["toponyms"]}
        for side in (gold, found)
    )
    right = len(truths & answers)
    return right / len(answers), right / len(truths), 2 * right / (len(truths) + len(answers))


def of_disasters(documents: list[Document], disasters: Collection[str]) -> list[Document]:
    return [document for document in documents if document["event"] in disasters]


def kilometres(one: Document, other: Document) -> float:
    lat, lon, other_lat, other_lon = (math.radians(each[axis]) for each in (one, other) for axis in ("lat", "lon"))
    across = math.cos(lat) * math.cos(other_lat) * math.sin((lon - other_lon) / 2) ** 2
    return 2 * 6371 * math.asin(math.sqrt(math.sin((lat - other_lat) / 2) ** 2 + across))


def main(work: Path) -> None:
    # A gazetteer of its own, without the user's imports.
    config = work / "places.toml"
    config.write_text('[places]\ncache_dir = "cache"\nimports_dir = "imports"\n')
    build = time_process([APOLLO, "places", "rank", "London", "--config", config])
    print(f"First use, with the gazetteer's build: {build.seconds:.1f} s, {build.peak_mb:.0f} MB")
    find = [APOLLO, "places", "find", "--config", str(config)]
    _quality(find)
    _speed(find)


def _quality(find: list[str]) -> None:
    def parse(corpus: str, *options: str) -> tuple[list[Document], list[Document]]:
        output = subprocess.run([*find, corpus_path(corpus), *options], check=True, stdout=subprocess.PIPE).stdout
        return read_documents(corpus_path(corpus).read_bytes()), read_documents(output)

    def show(label: str, gold: list[Document], found: list[Document]) -> None:
        print(f"{label:<48} precision {{:.3f}}  recall {{:.3f}}  F1 {{:.3f}}".format(*span_scores(gold, found)))

    for corpus in ("lgl", "geovirus", "idrisi_d_en"):
        gold, found = parse(corpus, "--given-spans")
        untuned = accuracy(gold[1::2], found[1::2])
        print(f"{'Resolution, ' + corpus:<48} {accuracy(gold, found):.1%}  (every second line: {untuned:.1%})")
    show("Recognition, unseen disasters", *(of_disasters(side, UNSEEN_DISASTERS) for side in parse("idrisi_r_en")))
    gold, found = parse("lgl")
    show("Recognition, lgl", gold, found)
    show("Recognition, every second line of lgl", gold[1::2], found[1::2])
    show("Recognition, lgl with --indirect", *parse("lgl", "--indirect"))
    show("Recognition, geovirus", *parse("geovirus"))


def _speed(find: list[str]) -> None:
    tweets = corpus_path("idrisi_r_en")
    count = len(tweets.read_bytes().splitlines())
    seconds = min(time_process([*find, tweets]).seconds for _ in range(3))
    print(f"Recognition and resolution, whole process: {count / seconds:,.0f} tweets a second")
    python = os.environ.get("SPACY_PYTHON", sys.executable)
    if subprocess.run([python, "-c", "import en_core_web_sm"], capture_output=True).returncode:
        print("spaCy's en_core_web_sm is not installed, so it is not timed.")
        return
    compare("spaCy's small model, recognition alone", [python, "-c", SPACY, tweets], [*find, tweets], "ours", repeats=1)
