"""Where blocks end makes no difference."""

import csv
import json
import random

import pytest

from tests.ingest.files import csv_text, json_text, lines_text

PIECES = ['"', "\\", "\\\\", ",", ";", "\t", "\n", "\r\n", "{", "}", "[", "]", '"posts": [', "é", "地", "😀", " "]
WRITERS = {
    "list": json.dumps,
    "indented list": lambda records: json_text(records, indent=2).encode("utf-16"),
    "wrapped lists": lambda records: json_text({"posts": records[:70], "n": [1, 2], "more": records[70:]}),
    "lines": lines_text,
    "csv": lambda records: csv_text(records, lineterminator="\r\n"),
    "csv row by row": lambda records: csv_text(records, quoting=csv.QUOTE_ALL, lineterminator="\r"),
    "tsv": lambda records: csv_text(records, delimiter="\t", lineterminator="\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("form", WRITERS)
def test_awkward_texts_survive(read, small_blocks, form, seed):
    chance = random.Random(seed)
    texts = ["".join(chance.sample(["word", *chance.choices(PIECES, k=7)], 8)) for _ in range(150)]
    records = [{"content": text, "timestamp": 1710339330 + number} for number, text in enumerate(texts)]
    result = read(WRITERS[form](records))
    assert result.column("content") == texts
    assert result.column("position") == list(range(1, 151))
