import json

import numpy as np
import pytest

from benchmarks.quality import measure
from benchmarks.scoring import adjusted_mutual_information, adjusted_rand_index, scores


@pytest.mark.parametrize("seed", range(4))
def test_indices_equal_those_of_scikit_learn(seed):
    metrics = pytest.importorskip("sklearn.metrics")
    rng = np.random.default_rng(seed)
    true = rng.integers(-1, 6, 300)
    found = np.where(rng.random(300) < 0.6, true, rng.integers(-1, 9, 300))
    alone = [np.where(each < 0, 100 + np.arange(300), each) for each in (true, found)]
    assert adjusted_rand_index(true, found) == pytest.approx(metrics.adjusted_rand_score(*alone))
    assert adjusted_mutual_information(true, found) == pytest.approx(metrics.adjusted_mutual_info_score(*alone))


def test_scores_count_splits_misses_and_noise():
    true = np.repeat([0, 0, 1, 2, -1], 10)
    found = np.repeat([0, 1, 2, -1, 3], 10)
    figures = scores(true, found, np.zeros(50, int))
    assert [round(figures[name]) for name in ("Precision", "Recall", "Duplicates", "Noise")] == [75, 67, 50, 25]


@pytest.mark.parametrize(
    ("stream", "least"),
    [
        ("news_stories", {"ARI": 75, "AMI": 79, "Recall": 80}),
        ("crises", {"ARI": 78, "AMI": 83, "Stream ARI": 70, "Precision": 85, "Recall": 95}),
    ],
)
def test_labelled_streams(data, tmp_path, stream, least):
    figures = measure(data / "streams" / f"{stream}.parquet", tmp_path / "store", "stories", "24h")
    assert {name: figures[name] for name in least if figures[name] < least[name]} == {}


@pytest.mark.parametrize("window", ["1h", "24h"])
def test_three_earthquakes_are_three_events(data, apollo, tmp_path, window):
    apollo("run", data / "apollo" / "sample.json", "--store", tmp_path / "store", "--window", window)
    top = "SELECT keywords[:4] AS keywords FROM events ORDER BY score DESC LIMIT 20"
    events = json.loads(apollo("query", top, "--store", tmp_path / "store", "--format", "json").stdout)
    places = [sorted({"Bali", "Bay", "Guam"} & set(event["keywords"])) for event in events]
    assert all([place] in places for place in ("Bali", "Bay", "Guam"))
    assert ["Bali"] in places[:3]
    assert ["Bay"] in places[:3]
