import json

import pytest

from event_detection.annotations import parse_document, read_document
from event_detection.errors import UserError
from tests.annotations.projects import TEXT, entity, write_project

EVERY_KIND = """\
#1\tAnnotatorNotes T1\tsee: the second sentence
R1\tagainst From:E1 To:T3\t
*\tEquiv T1 T4
A1\tNegated E1
M2\tCertainty E1 High
N1\tReference T3 geo:GeoNames:3652462\tQuito, Ecuador
E1\tblock:T2 Agent:T1 Place:T3 Place:T5
T1\tsource 0 7\tFarmers
T2\tblock 8 15\tblocked
T3\tlocation 28 33\tQuito
T4\tsource 39 46;50 55\tfarmers Quito
T5\tlocation 20 24\troad
#2\tAnnotatorNotes sent:1\tunclear
"""


def test_every_kind_of_line_in_any_order(apollo, tmp_path):
    write_project(tmp_path, ana=EVERY_KIND.splitlines())
    document = json.loads(apollo("annotations", "json", tmp_path / "ana/doc.ann").stdout)
    assert document["problems"] == []
    assert document["text"] == TEXT
    assert document["entities"][3] == {
        "id": "T4",
        "line": 11,
        "type": "source",
        "spans": [[39, 46], [50, 55]],
        "text": "farmers Quito",
    }
    assert document["relations"][0]["arguments"] == {"From": "E1", "To": "T3"}
    assert document["events"][0]["arguments"] == [["Agent", "T1"], ["Place", "T3"], ["Place", "T5"]]
    assert [each["value"] for each in document["attributes"]] == [True, "High"]
    assert document["normalisations"][0]["reference"] == "geo:GeoNames:3652462"
    assert document["notes"][0]["text"] == "see: the second sentence"
    assert document["equivalences"][0]["members"] == ["T1", "T4"]
    assert json.loads(apollo("annotations", "json", tmp_path).stdout) == [document]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hello", "must start with"),
        ("T2\tsource seven 9\tx", "Write it like"),
        ("T2\tsource 0 3;5\tx", "Write it like"),
        ("T1\tsource 0 7\tFarmers", "already the id of line 1"),
        ("T2\tsource 9 3\tx", "ends before"),
        ("T2\tsource 80 999\tx", "past the text"),
        ("T2\tlocation 29 34\tQuito", "offsets hold 'uito.'"),
        ("T2\tlocation 27 32\tQuito", "offsets hold ' Quit'"),
        ("R1\tsrcAct Arg1:T1 Arg2:T9", "refers to T9"),
        ("R1\tsrcAct Arg1:T1 Arg2:R1", "no entity or event"),
        ("R1\tsrcAct Arg:T1 Arg:T1", "different roles"),
        ("E1\tblock:E1", "trigger"),
        ("A1\tNegated E4", "refers to E4"),
        ("*\tEquiv T1 T7", "refers to T7"),
    ],
)
def test_a_fault_is_reported_with_its_line(line, words):
    [problem] = parse_document(f"T1\tsource 0 7\tFarmers\n\n{line}\n", TEXT, "a.ann").problems
    assert problem.fatal
    assert str(problem).startswith("a.ann:3: ")
    assert words in problem.message


def test_a_quote_that_runs_on_is_reported_and_the_offsets_stand():
    document = parse_document("T1\tlocation 28 33\tQuito.", TEXT)
    assert [problem.fatal for problem in document.problems] == [False]
    assert document.entities[0].text == "Quito"


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\t", "    "),
        lambda text: text.replace("\n", " \t\n"),
    ],
)
def test_files_as_editors_save_them(tmp_path, save):
    (tmp_path / "doc.txt").write_text(TEXT)
    (tmp_path / "doc.ann").write_bytes(save(EVERY_KIND).encode())
    assert read_document(tmp_path / "doc.ann") == parse_document(EVERY_KIND, TEXT, str(tmp_path / "doc.ann"))


def test_offsets_count_code_points_and_carriage_returns(tmp_path):
    text = "🔥🔥 fire\r\nin Quito; now"
    write_project(tmp_path, text=text, ana=[entity(1, "location", (12, 17), text=text), "T2\tx 17 22\t; now"])
    document = read_document(tmp_path / "ana/doc.ann")
    assert ([each.text for each in document.entities], document.problems) == (["Quito", "; now"], [])
    assert "emoji" in parse_document("T1\tlocation 14 19\tQuito", text).problems[0].message


def test_a_text_that_is_not_utf8_is_named(tmp_path):
    (tmp_path / "doc.txt").write_bytes("one\nindígenas".encode("cp1252"))
    (tmp_path / "doc.ann").touch()
    with pytest.raises(UserError, match=r"doc\.txt:2: .*UTF-8"):
        read_document(tmp_path / "doc.ann")
