"""Records with just the mapped fields are parsed once. That makes no difference to what is read."""

import json
import random
from unittest.mock import patch

import pytest

from event_detection.ingest.picking import ExactJsonPicker
from event_detection.ingest.staging import Stage

VALUES = ['"a"', '"[a]"', '"{a"', '""', "null", "true", "1.50", "1e3", "-7", "9" * 25, "NaN", '["a", "b"]', '{"a": 1}']
ODD_RECORDS = [
    "null",
    "5",
    "[]",
    "{}",
    "   ",
    '{"content": "[cut',
    '{"content": "[a]", "timestamp": 1710339330, "id": 1, "tags": nul}',
    '{"content": "a", "timestamp": 1710339330}',
    '{"content": "a", "content": "b", "timestamp": 1710339330, "id": 1, "tags": []}',
    '{"Content": "a", "timestamp": 1710339330, "id": 1, "tags": []}',
    '{"content": "a", "timestamp": 1710339330, "id": 1, "tags": [], "lang": "en"}',
]


@pytest.mark.parametrize("odd", ["", *ODD_RECORDS])
def test_one_parse_reads_what_several_do(read, small_blocks, monkeypatch, odd):
    chance = random.Random(odd)
    lines = [json.dumps({"content": f"text {n}", "timestamp": 1710339330, "id": n, "tags": []}) for n in range(60)]
    for text in VALUES:
        post_id, tags = chance.choices(VALUES, k=2)
        lines.append(f'{{"id": {post_id}, "tags": {tags}, "timestamp": 1710339330, "content": {text}}}')
    content = "\n".join([*lines, odd, lines[0]])
    with patch.object(Stage, "_keys", autospec=True, side_effect=Stage._keys) as search_for_keys:
        quick = read(content)
    assert search_for_keys.called == (odd not in ("", "null"))
    monkeypatch.setattr(ExactJsonPicker, "suits", lambda _: False)
    general = read(content)
    assert len(quick.rows) > 60
    assert (quick.rows, quick.rejects, quick.report.fields) == (general.rows, general.rejects, general.report.fields)


@pytest.mark.parametrize("name", ["Text", "a\"b'c", "a\tb"])
def test_any_name_can_be_mapped(read, name):
    result = read(json.dumps({"text": "Flood", name: "ann", "time": 1710339330}), text_field="text", author_field=name)
    assert (result.column("content"), result.column("author")) == (["Flood"], ["ann"])


@pytest.mark.parametrize("padding", ["", "a", "aa"])
def test_other_keys_and_broken_records_are_met_in_any_script(read, padding):
    post = {"content": padding + "地震" * 60, "timestamp": 1710339330}
    plain, longer = (json.dumps(each, ensure_ascii=False) for each in (post, post | {"lang": "ja"}))
    result = read("\n".join([plain] * 3 + [longer]))
    assert (result.column("content"), result.report.fields) == ([post["content"]] * 4, {"lang": "VARCHAR"})
    result = read("\n".join([plain] * 3 + [plain[:100]]))
    assert (len(result.rows), len(result.rejects)) == (3, 1)
