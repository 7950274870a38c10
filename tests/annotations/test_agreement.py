import csv
import io
import json
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.fuzz import ratio

from event_detection.annotations import compare, find_disagreements, parse_document
from event_detection.errors import UserError
from tests.annotations.projects import TEXT, annotation_lines, entity, relation, write_project

FARMERS, BLOCKED, QUITO, LATER_QUITO = (0, 7), (8, 15), (28, 33), (50, 55)
ANA = [entity(1, "source", FARMERS), entity(2, "act", BLOCKED), entity(3, "place", QUITO), relation(1, "srcAct", 1, 2)]
BEN = [entity(7, "source", (0, 6)), entity(8, "act", BLOCKED), relation(4, "srcAct", 7, 8)]
matches = st.sampled_from(["exact", "partial"])


def compared(match="exact", threshold=75, work=compare, **annotators):
    with TemporaryDirectory() as folder:
        return work(write_project(Path(folder), **annotators), match, threshold)


def test_precision_is_of_the_other_annotator_and_recall_of_the_gold_standard(tmp_path):
    result = compare(write_project(tmp_path, ana=ANA, ben=BEN), gold="ana")
    assert (result.entities.precision, result.entities.recall, result.entities.f1) == (1 / 2, 1 / 3, 2 / 5)
    assert {label: score.f1 for label, score in result.entities.types.items()} == {"act": 1, "place": 0, "source": 0}
    assert result.relations.f1 == 0


def test_partial_matches_need_overlap_and_similarity_above_the_threshold():
    partial = compared("partial", ana=ANA, ben=[*BEN, entity(9, "place", LATER_QUITO)])
    assert (partial.entities.f1, partial.relations.f1) == (pytest.approx(2 / 3), 1)
    assert compared("partial", ratio("Farmers", "Farmer"), ana=ANA, ben=BEN).relations.f1 == 0


def test_a_pair_without_a_match_stays_in_the_mean_and_one_without_marks_does_not():
    result = compared(ana=ANA, ben=ANA, cy=[], di=[])
    assert result.relations.f1 == pytest.approx(1 / 5)
    assert result.by_gold["ana"].relations.f1 == pytest.approx(1 / 3)
    assert compared(cy=[], di=[]).entities.f1 is None


def test_repeats_fragment_order_and_argument_order_do_not_count():
    ana = [entity(1, "x", FARMERS, QUITO), entity(2, "x", FARMERS, QUITO), entity(3, "y", BLOCKED)]
    ben = [entity(1, "x", QUITO, FARMERS), entity(3, "y", BLOCKED), "R1\tr To:T3 From:T1"]
    result = compared(ana=[*ana, relation(1, "r", 1, 3), relation(2, "r", 2, 3)], ben=ben)
    assert (result.entities.f1, result.relations.f1) == (1, 1)


@pytest.mark.parametrize("match", ["exact", "partial"])
def test_direction_matters_unless_the_configuration_says_symmetric(tmp_path, match):
    write_project(tmp_path, ana=ANA, ben=[*ANA[:3], relation(1, "srcAct", 2, 1)])
    assert compare(tmp_path, match).relations.f1 == 0
    (tmp_path / "annotation.conf").write_text("[relations]\nsrcAct\tArg1:source, Arg2:act, <REL-TYPE>:symmetric\n")
    assert compare(tmp_path, match).relations.f1 == 1


def test_a_relation_to_an_event_leads_to_its_trigger():
    ben = [*ANA[:3], "E1\tact:T2", "R1\tsrcAct Arg1:T1 Arg2:E1"]
    assert compared(ana=ANA, ben=ben).relations.f1 == 1


def test_missing_documents_are_reported_and_each_pair_uses_those_it_shares(apollo, tmp_path):
    write_project(tmp_path, ana=ANA, ben=ANA, cy=ANA)
    write_project(tmp_path, "week2/extra.v2", ana=ANA, ben=[])
    result = apollo("annotations", "compare", tmp_path, "--format", "json")
    scores = json.loads(result.stdout)
    assert scores["missing"] == {"cy": ["week2/extra.v2"]}
    assert "cy lacks 1 document (week2/extra.v2)" in result.stderr
    assert [pair["documents"] for pair in scores["pairs"] if pair["gold"] == "ana"] == [2, 1]
    assert compare(tmp_path, annotators=["ana", "cy"]).entities.f1 == 1


def test_faults_stop_the_comparison_unless_they_are_skipped(apollo, tmp_path):
    write_project(tmp_path, ana=ANA, ben=ANA)
    write_project(tmp_path, "bad", ana=[*ANA, relation(2, "r", 1, 9)])
    write_project(tmp_path, "bad", text=TEXT + "More.", ben=[])
    message = apollo("annotations", "compare", tmp_path, status=1).stderr
    assert f"{Path('ana', 'bad.ann')}:5: R2 refers to T9" in message
    assert f"{Path('ben', 'bad.txt')}:2: the text differs" in message
    result = compare(tmp_path, skip_faulty=True)
    assert (result.entities.f1, result.skipped) == (1, ["bad"])


def test_line_endings_and_absent_texts_do_not_part_annotators(tmp_path):
    unix, windows = "one\nQuito\n", "\ufeffone\r\nQuito\r\n"
    write_project(tmp_path, text=unix, ana=["T1\tplace 4 9\tQuito"], di=["T1\tplace 4 9\tQuito"])
    write_project(tmp_path, text=windows, ben=["T1\tplace 6 11\tQuito"], cy=["T1\tplace 4 9\tQuito"])
    (tmp_path / "di/doc.txt").unlink()
    assert compare(tmp_path).entities.f1 == 1
    for text in tmp_path.glob("*/*.txt"):
        text.unlink()
    assert compare(tmp_path, "partial", annotators=["ana", "cy"]).entities.f1 == 1


@pytest.mark.parametrize(
    ("options", "words"),
    [({"gold": "zoe"}, "ana, ben"), ({"annotators": ["ana"]}, "at least two"), ({"threshold": 0.75}, "percentage")],
)
def test_mistakes_are_explained(tmp_path, options, words):
    with pytest.raises(UserError, match=words):
        compare(write_project(tmp_path, ana=ANA, ben=BEN), **options)


def test_table_and_csv(apollo, tmp_path):
    write_project(tmp_path, ana=[*ANA, entity(4, "=cmd\x07", QUITO)], ben=BEN)
    table = apollo("annotations", "compare", tmp_path, "--threshold", 80).stdout
    assert table.splitlines()[-1].split()[:7] == ["(mean)", "(mean)", "relations", "(all)", "1.000", "1.000", "1.000"]
    rows = list(csv.DictReader(io.StringIO(apollo("annotations", "compare", tmp_path, "--format", "csv").stdout)))
    assert rows[0]["type"] == "'=cmd\ufffd"
    assert [row["recall"] for row in rows if row["type"] == "(all)"][:2] == ["0.25", "0.0"]


@given(annotation_lines(), annotation_lines(), matches)
def test_swapping_annotators_swaps_precision_and_recall(ana, ben, match):
    one, other = compared(match, a=ana, b=ben).pairs[0], compared(match, a=ben, b=ana).pairs[0]
    for ours, theirs in ((one.entities, other.entities), (one.relations, other.relations)):
        assert (ours.precision, ours.recall, ours.f1) == (theirs.recall, theirs.precision, theirs.f1)


@given(annotation_lines(), annotation_lines(), matches, st.randoms())
def test_shuffling_lines_changes_nothing(ana, ben, match, rng):
    shuffled = {"a": rng.sample(ana, len(ana)), "b": rng.sample(ben, len(ben))}
    assert compared(match, **shuffled) == compared(match, a=ana, b=ben)
    listed = [compared(match, work=find_disagreements, **each).items for each in (shuffled, {"a": ana, "b": ben})]
    assert len({repr([(item.type, item.arguments, item.missed_by) for item in items]) for items in listed}) == 1


@given(annotation_lines(), annotation_lines(), st.sampled_from([0, 50, 75, 100]))
def test_partial_never_scores_under_exact(own, shared, threshold):
    annotators = {"a": shared, "b": shared + [f"T9{line[1:]}" for line in own if line[0] == "T"]}
    exact, partial = compared(**annotators), compared("partial", threshold, **annotators)
    assert (partial.entities.f1 or 0) >= (exact.entities.f1 or 0)
    assert (partial.relations.f1 or 0) >= (exact.relations.f1 or 0)


@given(annotation_lines(), annotation_lines())
def test_partial_matching_is_as_large_as_networkx_finds(ana, ben):
    def marks(lines):
        document = parse_document("\n".join(lines), TEXT)
        entities = {each.id: (each.type, each.spans, each.text) for each in document.entities}
        links = {(each.type, *map(entities.get, each.arguments.values())) for each in document.relations}
        return set(entities.values()), links

    def alike(a, b):
        # All invented entities overlap.
        return a[0] == b[0] and ratio(a[2], b[2]) > 60

    def largest(left, right, fits):
        return len(nx.max_weight_matching(nx.Graph(((0, a), (1, b)) for a in left for b in right if fits(a, b))))

    entities, relations = zip(marks(ana), marks(ben), strict=True)
    result = compared("partial", 60, a=ana, b=ben).pairs[0]
    assert result.entities.matched == largest(*entities, alike)
    assert result.relations.matched == largest(*relations, lambda a, b: a[0] == b[0] and all(map(alike, a[1:], b[1:])))


@given(annotation_lines(), annotation_lines(), matches)
def test_the_disagreements_are_what_the_scores_leave_unmatched(ana, ben, match):
    pair = compared(match, a=ana, b=ben).pairs[0]
    unmatched = sum(each.in_gold + each.in_other - 2 * each.matched for each in (pair.entities, pair.relations))
    assert (
        sum(len(item.missed_by) for item in compared(match, work=find_disagreements, a=ana, b=ben).items) == unmatched
    )


@pytest.mark.parametrize("corpus", ["cord19", "eco", "measeval"])
def test_public_corpora_score_as_their_references(data, corpus):
    reference = json.loads((data / "brat" / f"{corpus}.reference.json").read_text())
    result = compare(data / "brat" / corpus)
    assert result.entities.f1 == pytest.approx(reference["mean_f1"])
    assert {label: score.f1 for label, score in result.entities.types.items()} == pytest.approx(reference["per_label"])
    for pair in result.pairs:
        expected = reference["pairs"]["|".join(sorted([pair.gold, pair.annotator]))]
        assert pair.entities.f1 == pytest.approx(expected["bratiaa_f1"])
        assert pair.relations.f1 == pytest.approx(expected["own_relation"]["f1"])
