import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from event_detection.cli.tables import table_lines
from tests.report.stores import AWKWARD_TEXTS, MARKUP, event_about, posts
from tests.streams import query, write_jsonl


def listed(output):
    return re.findall(r"^\d{8}-\d{4}-\d+", output, re.M)


def test_the_list_is_ranked_and_says_when_it_is_cut(apollo, example_store):
    ranked = [
        each for (each,) in query(example_store, "SELECT event_id FROM events ORDER BY score DESC, snippets DESC")
    ]
    result = apollo("events", "--store", example_store, "-n", 3)
    assert listed(result.stdout) == ranked[:3]
    assert f"3 of {len(ranked)} events" in result.stderr
    rows = json.loads(apollo("events", "--store", example_store, "--format", "json").stdout)
    assert [row["event_id"] for row in rows] == ranked


@pytest.mark.parametrize(
    ("arguments", "about"),
    [
        (["VALPARAISO", "sismo"], "sismo"),
        (["--search", "underpasses"], "Glasgow"),
        (["札幌"], "札幌"),
        (["--tag", "#Flood"], "Glasgow"),
        (["--place", "nairobi"], "Nairobi"),
        (["--place", "nz"], "Wellington"),
        (["--to", "2025-03-10T09:00"], "Delhi"),
        (["--sort", "newest", "-n", 1, "--active"], "Wellington"),
    ],
)
def test_filters(apollo, example_store, arguments, about):
    assert listed(apollo("events", "--store", example_store, *arguments).stdout) == [event_about(example_store, about)]


@pytest.mark.parametrize("arguments", [["%"], ["--tag", "flood", "--tag", "meteor"], ["--from", "2030-01-01"]])
def test_no_match(apollo, example_store, arguments):
    result = apollo("events", "--store", example_store, *arguments)
    assert (result.stdout, result.stderr) == ("", "No event matches.\n")


def test_a_story_is_told_under_a_former_id(apollo, merged):
    store, former, current = merged
    result = apollo("events", former, "--store", store)
    assert f"merged into {current}" in result.stderr
    assert all(fact in result.stdout for fact in (current, "120 snippets", "50 copies", "airport closed ashcloud"))
    assert len(json.loads(apollo("events", former, "--store", store, "--format", "json").stdout)) == 120
    assert "no event 20000101-0000-1" in apollo("events", "20000101-0000-1", "--store", store, status=1).stderr


def test_awkward_snippets_stay_text(apollo, tmp_path):
    store = ("--store", tmp_path / "store")
    ran = apollo("run", write_jsonl(tmp_path, posts(0, AWKWARD_TEXTS[1:], 40)), "--detector", "pairs", *store)
    for result in (ran, apollo("events", *store), apollo("events", *listed(ran.stdout), *store)):
        assert MARKUP in " ".join(result.stdout.split())
        assert "[bold]" in result.stdout
        assert not re.search("[\x07\x1b\x9b\u202e]", result.output)


def test_a_run_ends_with_its_events_and_outputs(apollo, tmp_path):
    source = write_jsonl(tmp_path, posts(0, ["volcano erupts island"], 30))
    command = ("run", source, "--detector", "pairs", "--store", tmp_path / "store")
    output = apollo(*command).stdout
    assert re.search(r"1 event in this run:\n.*\n20231115-0000-1 .* 30 +volcano erupts island", output)
    assert str(tmp_path / "store" / "report.html") in output
    assert "Nothing new" in apollo(*command).stderr


@given(st.lists(st.tuples(st.text("a 札é\n\x1b", max_size=120), st.text("b😀", max_size=120))), st.integers(50, 200))
def test_a_table_fits_its_screen(rows, width):
    [text] = table_lines(["one", "two"], [rows], [False, False], width)
    _, *lines = text.split("\n")
    assert len(lines) == len(rows)
    assert all(cell_len(line) <= width for line in lines)
