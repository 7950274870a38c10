import duckdb
import numpy as np
import pyarrow as pa
import pytest

from benchmarks.tags import held_out_f1, mlxtend_rules, rules_to_one_tag, transactions
from event_detection.errors import UserError
from event_detection.tags import RuleLimits, TagModel, learn, list_rules, mining, wording
from event_detection.tags.bags import Bags
from event_detection.tags.clues import clues_of
from event_detection.tags.evidence import RuleIndex
from event_detection.tags.labels import read_labels
from tests.tags.questions import questions


def table(*rows):
    return pa.table(
        {"content": [text for text, _ in rows], "tags": pa.array([tags for _, tags in rows], pa.list_(pa.string()))}
    )


def rules_of_terms(model):
    """Phrases and function words are not in the transactions."""
    return {
        (frozenset(rule["terms"]), rule["tag"]): rule
        for rule in model.rules.to_pylist()
        if " " not in rule["terms"][0] and not rule["terms"][0].isupper()
    }


@pytest.mark.parametrize(("seed", "count", "confidence"), [(0, 2, 0.5), (1, 5, 0.1), (2, 3, 1)])
def test_rules_and_measures_equal_mlxtends(seed, count, confidence):
    rows = questions(120, seed)
    ours = rules_of_terms(learn(rows, RuleLimits(count, None, confidence, max_words=20)))
    theirs = rules_to_one_tag(mlxtend_rules(transactions(rows), count, confidence))
    assert ours.keys() == theirs.keys()
    assert max(len(terms) for terms, _ in ours) >= 2
    for measure in ("support", "confidence", "lift", "leverage", "conviction"):
        assert [ours[key][measure] for key in ours] == pytest.approx([getattr(theirs[key], measure) for key in ours])


def test_support_is_a_share_of_the_texts():
    model = learn(questions(100), RuleLimits(min_support=0.07))
    assert min(model.rules["count"].to_pylist()) == 7
    assert min(model.rules["support"].to_pylist()) == 0.07


def test_working_in_parts_changes_nothing(monkeypatch):
    whole = learn(questions())
    monkeypatch.setattr(mining, "CANDIDATES_AT_ONCE", 700)
    monkeypatch.setattr(wording, "TEXTS_AT_ONCE", 70)
    assert learn(questions()) == whole


def test_too_many_sets_of_words_shorten_the_default_and_refuse_a_demand(monkeypatch):
    monkeypatch.setattr(mining, "AFFORDABLE_CANDIDATES", 10)
    monkeypatch.setattr(mining, "MAX_CANDIDATES", 10)
    assert {len(terms) for terms, _ in rules_of_terms(learn(questions()))} == {1}
    with pytest.raises(UserError, match="--max-words"):
        learn(questions(), RuleLimits(max_words=2))


def test_a_validation_text_meets_the_evidence_of_a_model_that_never_saw_it():
    rows, limits = questions(40), RuleLimits(min_confidence=0)
    model, without = learn(rows, limits), learn(rows[1:], limits)
    first = wording.Wording(rows["content"][:1])
    names = [tag.name for tag in model.summary.tags]
    own = np.array([names.index(tag) for tag in rows["tags"][0].as_py()])
    answers = Bags.of(own * 0, own, 1, pa.array(names)).matrix
    left_out = clues_of(RuleIndex(model.rules, model.summary.tags, 39).evidence(first, (answers, limits)))
    unseen = clues_of(RuleIndex(without.rules, without.summary.tags, 39).evidence(first))
    for name, clue in unseen.items():
        assert left_out[name] == pytest.approx(clue), name


@pytest.mark.parametrize(
    ("text", "field", "tags"),
    [
        ("#Flood in town (#SOS), #flood", None, ["flood", "sos", "flood"]),
        ("C# is #1 &#39; at https://example.org/#top or example.org/#top #earthq…", [], []),
        ("地震です#地震 #आपदा_में", None, ["地震", "आपदा_में"]),
        ("#include fails", ["C++", " #Linker "], ["c++", "linker"]),
    ],
)
def test_tags_come_from_the_field_or_else_from_hashtags(text, field, tags):
    labels = read_labels(table(("none", None), (text, field)))
    assert [labels.vocabulary[each].as_py() for each in labels.word_ids] == tags
    assert set(labels.text_rows) <= {1}


def test_a_hashtag_is_no_evidence_for_itself_and_untagged_texts_are_left_out():
    model = learn(table(("river rising #flood", None), ("#Flood river", None), ("river walk", None)))
    assert (model.summary.texts, model.summary.untagged) == (2, 1)
    assert sorted(model.rules["words"].to_pylist()) == [["rising"], ["river"]]


def test_a_tag_keeps_its_usual_spelling():
    model = learn(table(("invoice", ["Billing"]), ("refund", ["billing"]), ("charge", ["Billing"])))
    assert [(tag.name, tag.count) for tag in model.summary.tags] == [("Billing", 3)]


@pytest.mark.parametrize("spelling", ["&lt;hops&gt;&lt;c#&gt;", "|hops|c#|"])
def test_posts_xml_in_both_spellings(tmp_path, spelling):
    (tmp_path / "Posts.xml").write_text(
        f"""<posts><row Id="1" PostTypeId="1" CreationDate="2014-01-21T20:26:05.383" Title="Bitter beer" Body="Why?"
        Tags="{spelling}" />
        <row Id="2" PostTypeId="2" CreationDate="2014-01-21T20:27:05.383" Body="#because" /></posts>"""
    )
    summary = learn(tmp_path / "Posts.xml").summary
    assert (summary.texts, [tag.name for tag in summary.tags]) == (1, ["c#", "hops"])


def test_the_model_is_parquet_that_can_be_queried(tmp_path):
    model = learn(questions())
    model.save(tmp_path / "model.parquet")
    assert TagModel.load(tmp_path / "model.parquet").summary == model.summary
    best = "SELECT arg_max(tag, confidence) FROM read_parquet($1) WHERE words = ['embassy']"
    assert duckdb.execute(best, [str(tmp_path / "model.parquet")]).fetchall() == [("visas",)]


def test_listing_filters_and_sorts():
    rules = list_rules(learn(questions()), tags=["VISAS"], words=["embassies"], min_words=2, min_lift=1.5, sort="lift")
    assert len(rules) > 3
    assert all("embassy" in " ".join(rule["words"]) and rule["tag"] == "visas" for rule in rules.to_pylist())
    assert rules["lift"].to_pylist() == sorted(rules["lift"].to_pylist(), reverse=True)
    assert rules["lift"][-1].as_py() >= 1.5


@pytest.mark.parametrize(("site", "least"), [("travel", 0.49), ("cooking", 0.59)])
def test_held_out_questions(data, site, least):
    assert held_out_f1(data / "tags" / f"{site}.parquet", "weighed") >= least


def test_a_real_dump_gives_its_questions(data):
    assert learn(data / "tags" / "beer.Posts.xml").summary.texts == 663
