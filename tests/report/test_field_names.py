"""An input's other fields are columns of `snippets`, and may have the names that our own SQL uses."""

import re

import pytest

from event_detection.pipeline.ingest import MAX_FIELDS
from tests.report.stores import PROJECT, page_contents, posts
from tests.streams import query, run_records

RECORDS = posts(0, ["volcano erupts island"], 30)
SQL = "\n".join(
    path.read_text(encoding="utf-8")
    for area in ("annotations", "events", "feed", "report", "status")
    for path in (PROJECT / "sql" / area).glob("*.sql")
)
NAMES = sorted(
    set(re.findall(r"\b[a-z_]{2,}\b", re.sub("--.*", "", SQL))) - {*RECORDS[0], "id", "source_id", "tag", "tags"}
)


@pytest.mark.parametrize("names", [NAMES[first : first + MAX_FIELDS] for first in range(0, len(NAMES), MAX_FIELDS)])
def test_fields_named_like_our_columns_change_nothing(apollo, tmp_path, names):
    outputs = []
    for store, fields in ((tmp_path / "plain", {}), (tmp_path / "named", dict.fromkeys(names, "other"))):
        run_records(store, [record | fields for record in RECORDS], detector="pairs")
        [(event_id,)] = query(store, "SELECT event_id FROM events")
        texts = [apollo("events", words, "--store", store).stdout for words in ("volcano", event_id)]
        apollo("annotations", "export", "--store", store, "-o", store / "brat")
        document = (store / "brat" / "annotator1" / f"{event_id}.txt").read_bytes()
        outputs.append((page_contents(store / "report.html"), texts, document))
    assert outputs[0] == outputs[1]
