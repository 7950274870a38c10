import json

import pytest


def test_rank_prints_a_block_for_each_name(apollo):
    result = apollo("places", "rank", "Tucson", "London", "Xqzzyv")
    tucson, london, unknown = (block.splitlines() for block in result.stdout.split("\n\n"))
    assert tucson[:2] == ["Tucson", "Tucson: 5318313"]
    assert london[:3] == ["London", "London: 2643743", "London: 6058560"]
    assert unknown == ["Xqzzyv"]
    assert "No place is called 'Xqzzyv'" in result.stderr


def test_rank_can_read_names_together(apollo):
    result = apollo("places", "rank", "--together", "--details", "London", "Ontario", "Kitchener", "Sarnia")
    assert result.stdout.splitlines()[1].startswith("London: 6058560  CA 42.98 -81.23 ")


def test_find_keeps_lines_and_their_other_fields(apollo):
    lines = '\ufeff{"id": 7, "text": "\\ud83d Floods in Kerala"}\r\n\r\n{"text": null, "toponyms": [1]}\r\n'
    first, second = map(json.loads, apollo("places", "find", "-", stdin=lines.encode()).stdout.splitlines())
    [toponym] = first.pop("toponyms")
    assert first == {"id": 7, "text": "\ud83d Floods in Kerala"}
    assert {"start": 12, "end": 18, "name": "Kerala", "geonameid": 1267254}.items() <= toponym.items()
    assert second == {"text": None, "toponyms": []}


def test_given_spans_keep_their_order_and_lose_their_old_answers(apollo):
    spans = [{"start": start, "end": end, "geonameid": 1, "lat": 1} for start, end in [(7, 12), (0, 5), (13, 19)]]
    line = json.dumps({"text": "Paris, Texas Xqzzyv", "toponyms": spans})
    toponyms = json.loads(apollo("places", "find", "-", "--given-spans", stdin=line).stdout)["toponyms"]
    assert [each["geonameid"] for each in toponyms] == [4736286, 4717560, None]
    assert toponyms[2]["lat"] is None


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (b"Paris", "line 2: this is not JSON"),
        (b'{"body": "Paris"}', 'line 2: there is no "text"'),
        (b'{"text": "Paris"}', "line 2: --given-spans needs"),
        (b'{"text": "Paris", "toponyms": [{"start": 0, "end": 9}]}', "line 2: --given-spans needs"),
        (b'{"text": "Z\xfcrich"}', "not UTF-8"),
    ],
)
def test_a_bad_line_is_named(apollo, tmp_path, line, complaint):
    (tmp_path / "in.jsonl").write_bytes(b'{"text": "", "toponyms": []}\n' + line)
    assert complaint in apollo("places", "find", tmp_path / "in.jsonl", "--given-spans", status=1).stderr


def test_an_unusable_cache_folder_names_the_cure(apollo, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("APOLLO_PLACES_CACHE", str(tmp_path / "file" / "cache"))
    assert "Set APOLLO_PLACES_CACHE" in apollo("places", "rank", "Paris", status=1).stderr
