import random
from collections import Counter

import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from event_detection.detectors.segments.clusters import NONE, find_clusters, newsworthiness_of
from event_detection.detectors.segments.detector import SegmentsDetector
from event_detection.detectors.segments.similarity import similarities
from event_detection.settings.segments import SegmentsSettings
from event_detection.windows import HOUR, Grid
from tests.segments.driver import batch_of, detect, random_stream
from tests.segments.reference import Reference, tf_idf_cosine
from tests.wiki.lexicons import make_lexicon

CASES = [
    (Grid(HOUR), SegmentsSettings()),
    (Grid(8 * HOUR, HOUR), SegmentsSettings(history_days=1, neighbours=2, min_segments=2, newsworthiness_ratio=1.5)),
    (Grid(36 * HOUR), SegmentsSettings(history_days=2, hashtag_weight=2, sub_windows=1, min_rise=1.5, min_users=2)),
    (Grid(HOUR), SegmentsSettings(keepalive_hours=0, sub_windows=3, min_users=5)),
]


@pytest.fixture(params=range(6))
def case(request, db, tmp_path):
    grid, settings = CASES[request.param % len(CASES)]
    titles, anchors, posts = random_stream(request.param, grid)
    return make_lexicon(db, tmp_path, titles, anchors), posts, Reference(titles, anchors, posts, settings, grid)


def test_scores_similarities_and_clusters_equal_the_reference(db, case):
    lexicon, posts, reference = case
    detector = SegmentsDetector(reference.settings, reference.grid, frozenset(), lexicon)
    batch = batch_of(posts, reference.grid)
    counts = detector.count(db, batch)
    bursts = detector.baseline.advance(db, batch, counts["segments"], counts["uses"], range(-4, 10))
    similarity = similarities(bursts.holders, counts["uses"], counts["segments"]["text"], detector.slots(batch))
    worth = newsworthiness_of(db, detector.lexicon, bursts.texts)
    labels = find_clusters(similarity, bursts.windows, worth, reference.settings).labels
    matrix = similarity.toarray()

    assert len(set(labels)) > 3
    for window in reference.posts:
        numbers = {bursts.texts[n]: n for n in (bursts.windows == window).nonzero()[0]}
        scores = reference.scores(window)
        assert list(numbers) == list(scores)
        assert [bursts.scores[n] for n in numbers.values()] == pytest.approx(list(scores.values()), rel=1e-12)
        expected = reference.similarities(window, list(scores))
        assert {(a, b): matrix[numbers[a], numbers[b]] for a, b in expected} == pytest.approx(expected, rel=1e-12)
        groups = sorted({labels[n] for n in numbers.values()} - {NONE})
        clusters = [{name for name, n in numbers.items() if labels[n] == group} for group in groups]
        assert clusters == list(map(set, reference.clusters(window, list(scores))))


def test_events_equal_the_reference(db, case):
    lexicon, posts, reference = case
    found, _ = detect(db, lexicon, posts, settings=reference.settings, grid=reference.grid)
    assert found["joins"] == reference.joins()
    assert {row[:2] for row in found["sightings"]} == {row[:2] for row in found["joins"]}


def test_neither_cuts_nor_later_posts_change_a_window(db, case):
    """Each batch is blind to the next, so this also rules out looking ahead."""
    lexicon, posts, reference = case
    options = {"settings": reference.settings, "grid": reference.grid}
    whole, _ = detect(db, lexicon, posts, [-4, 40], **options)
    cuts = sorted({-4, 40, *random.Random(len(posts)).sample(range(-4, 14), 9)})
    assert detect(db, lexicon, posts, cuts, **options)[0] == whole
    assert sorted(event for _, event in whole["closings"]) == sorted({event for _, event, _ in whole["joins"]})


def test_the_references_cosine_is_scikit_learns_on_two_documents():
    texts = ["storm storm coast flood", "storm flood flood flood river bank"]
    vectors = TfidfVectorizer().fit_transform(texts)
    assert tf_idf_cosine(*(Counter(text.split()) for text in texts)) == pytest.approx((vectors @ vectors.T)[0, 1])
