from pathlib import Path

from benchmarks.timing import data_folder

# Every fourth disaster in alphabetical order. The recogniser is neither trained nor tuned on them.
UNSEEN_DISASTERS = (
    "canada_wildfires_2016",
    "hurricane_dorian_2019",
    "hurricane_maria_2017",
    "kerala_floods_2018",
    "puebla_mexico_earthquake_2017",
)


def corpus_path(name: str) -> Path:
    return data_folder() / "places" / "corpora" / f"{name}.jsonl"
