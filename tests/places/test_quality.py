import json

import pytest

from benchmarks.places import (
    UNSEEN_DISASTERS,
    accuracy,
    corpus_path,
    kilometres,
    of_disasters,
    read_documents,
    span_scores,
)


@pytest.fixture
def parse(apollo, data):
    def gold_and_found(corpus, *options):
        found = apollo("places", "find", corpus_path(corpus), *options).stdout_bytes
        return read_documents(corpus_path(corpus).read_bytes()), read_documents(found)

    return gold_and_found


@pytest.mark.parametrize(("corpus", "least"), [("lgl", 0.83), ("geovirus", 0.83), ("idrisi_d_en", 0.82)])
def test_resolution(parse, corpus, least):
    assert accuracy(*parse(corpus, "--given-spans")) >= least


def test_recognition_in_tweets_of_unseen_disasters(parse):
    assert span_scores(*(of_disasters(side, UNSEEN_DISASTERS) for side in parse("idrisi_r_en")))[2] >= 0.85


@pytest.mark.parametrize("corpus", ["lgl", "geovirus"])
def test_recognition_in_news(parse, corpus):
    assert span_scores(*parse(corpus))[2] >= 0.78


def test_the_earthquakes_of_the_sample_land_where_they_struck(apollo, data, tmp_path):
    apollo("run", data / "apollo" / "sample.json", "--store", tmp_path)
    features = json.loads(apollo("places", "export", "--store", tmp_path, "--main-only").stdout)["features"]
    points = {each["properties"]["event_id"]: each["geometry"]["coordinates"] for each in features}
    for name, lat, lon in [("guam", 13.4, 144.8), ("bali", -8.5, 115.2), ("east bay", 37.8, -122.0)]:
        query = f"""SELECT mode(event_id) AS event_id FROM event_snippets JOIN snippets USING (snippet_id)
            WHERE content ILIKE '%{name}%'"""
        event = apollo("query", query, "--store", tmp_path, "--format", "csv").stdout.split()[-1]
        assert kilometres({"lat": points[event][1], "lon": points[event][0]}, {"lat": lat, "lon": lon}) < 100, name
