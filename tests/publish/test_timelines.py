import json
import random
import re

import pytest

from event_detection.escaping import CONTROLS
from event_detection.publish.layout import RULE
from tests.streams import news_stream, query, run_records

ENDINGS = ["", "", " żółć", " 地震 🔥", "\n!", " \x07.", " \x7f.", " é\x9b.", " \u202e.", " \u2029\u2066.", "\t."]


@pytest.mark.parametrize("detector", ["pairs", "stories"])
def test_the_text_lists_the_snippets_that_the_json_names_without_control_codes(detector, tmp_path):
    store, rng = tmp_path / "store", random.Random(0)
    records = [each | {"content": each["content"] + rng.choice(ENDINGS)} for each in news_stream(hours=12)]
    run_records(store, records, detector=detector, pairs={"box_keepalive_time": 2})
    contents = dict(query(store, "SELECT CAST(snippet_id AS VARCHAR), content FROM snippets"))
    entries = json.loads((store / "timelines/2023-11-15.json").read_text(encoding="utf-8"))
    *blocks, end = (store / "timelines/2023-11-15.txt").read_text(encoding="utf-8").split(f"\n\n{RULE}\n")

    assert not end
    assert sum(len(entry["snippet_ids"]) for entry in entries) > 200
    for entry, block in zip(entries, blocks, strict=True):
        head, *paragraphs = block.split("\n\n")
        assert f"event {entry['event_id']}: {len(entry['snippet_ids'])} new" in head
        expected = [re.sub(f"\n|{CONTROLS}", " ", contents[each]) for each in entry["snippet_ids"]]
        assert [each.replace("\n", " ") for each in paragraphs] == expected


@pytest.mark.parametrize("lines", [1, 60, 400])
def test_the_files_are_the_same_however_many_lines_are_rendered_at_once(lines, tmp_path, monkeypatch):
    def timelines(name):
        run_records(tmp_path / name, news_stream(hours=120, stories=12, chatter=2), detector="pairs")
        return {path.name: path.read_bytes() for path in (tmp_path / name / "timelines").iterdir()}

    whole = timelines("whole")
    monkeypatch.setattr("event_detection.publish.timelines.LINES_AT_ONCE", lines)
    assert timelines("cut") == whole
    assert len(whole) == 10
