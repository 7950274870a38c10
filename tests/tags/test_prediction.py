import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from event_detection.tags import RuleLimits, Tagger, learn
from tests.tags.questions import questions


@pytest.fixture(scope="module")
def model(apollo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tags")
    pq.write_table(questions(), folder / "questions.parquet")
    assert "from 300 texts" in apollo("tags", "learn", folder / "questions.parquet", "-o", folder / "model").stdout
    return folder / "model"


def tags_of(tagger, *texts):
    return [[each.tag for each in tags] for tags in tagger.predict(texts)]


def test_a_prediction_shows_its_rules(apollo, model):
    lines = apollo("tags", "predict", model, "Embassies and passports").stdout.splitlines()
    assert lines[0].startswith("visas")
    assert any('"embassy"' in line and "such texts have the tag" in line for line in lines)
    result = json.loads(apollo("tags", "predict", model, "sleeper trains", "--format", "json").stdout)
    assert result["tags"] == ["trains"]
    assert result["details"][0]["reasons"][0]["kind"] == "name"
    assert "No tag" in apollo("tags", "predict", model, "zebra").stderr


def test_input_gives_a_line_for_every_row_in_order(apollo, model, tmp_path):
    texts = ["cash fee", " ", "airline layover", "cash fee", None, "zebra\x1b"]
    (tmp_path / "in.jsonl").write_text("".join(json.dumps({"content": text}) + "\n" for text in texts))
    lines = [
        json.loads(line)
        for line in apollo("tags", "predict", model, "--input", tmp_path / "in.jsonl").stdout.splitlines()
    ]
    assert [line["tags"] for line in lines] == [["money"], [], ["air-travel"], ["money"], [], []]
    assert lines[-1] == {"content": "zebra\x1b", "tags": []}


def test_the_plain_rule_needs_a_confidence_above_half():
    rows = pa.table({"content": ["rain", "rain", "rain", "wind", "wind"], "tags": [["a"], ["a"], ["b"], ["a"], ["b"]]})
    assert tags_of(Tagger(learn(rows), "plain"), "rain", "wind") == [["a"], []]


def test_a_handful_of_texts_is_enough():
    texts = ["Sorting lists in C++", "Sorting lists in C#", "东京发生地震", "Паводок затопил город"]
    tagger = Tagger(learn(pa.table({"content": texts, "tags": [["c++"], ["c#"], ["quake"], ["flood"]]})))
    assert [tags[0] for tags in tags_of(tagger, "C# threads", "大阪地震", "паводок")] == ["c#", "quake", "flood"]
    assert tags_of(tagger, "", "?!") == [[], []]


def test_a_model_without_rules_still_knows_names():
    assert tags_of(Tagger(learn(questions(), RuleLimits(min_count=999))), "trains", "zebra") == [["trains"], []]


def test_a_text_gets_the_same_tags_in_any_company():
    tagger, texts = Tagger(learn(questions())), questions(30, seed=5)["content"].to_pylist()
    assert list(tagger.predict(texts)) == [next(tagger.predict([text])) for text in texts]


def test_rules_as_table_and_json(apollo, model):
    assert apollo("tags", "rules", model, "--top", 3).stdout.split()[:3] == ["words", "tag", "count"]
    rules = json.loads(
        apollo("tags", "rules", model, "--tag", "money", "--min-confidence", 0.9, "--format", "json").stdout
    )
    assert {rule["tag"] for rule in rules} == {"money"}
    assert min(rule["confidence"] for rule in rules) >= 0.9


def test_mistakes_are_explained(apollo, model, tmp_path):
    source, untagged = model.with_name("questions.parquet"), tmp_path / "plain.csv"
    untagged.write_text("text\nno tags here\n")
    assert "--tags-field" in apollo("tags", "learn", untagged, "-o", tmp_path / "m", status=1).stderr
    assert "is no tag model" in apollo("tags", "learn", source, "-o", source, status=1).stderr
    assert "no such tag model" in apollo("tags", "rules", tmp_path / "m", status=1).stderr
    for wrong in (source, untagged):
        assert "cannot be read as a tag model" in apollo("tags", "predict", wrong, "text", status=1).stderr
    assert "either a text or --input" in apollo("tags", "predict", model, status=2).stderr


def test_the_weather_in_london(data):
    tagger = Tagger(learn(data / "tags" / "travel.parquet"))
    [tags] = tags_of(tagger, "What is the weather like in London in February?")
    assert {"london", "weather-and-climate"} <= set(tags) <= {"london", "weather-and-climate", "uk"}
