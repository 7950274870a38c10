import numpy as np
import pyarrow as pa
import pytest

from event_detection.describe.lexrank import DAMPING, centrality, term_vectors
from event_detection.describe.summaries import as_line, rank_samples

QUAKE = [
    "My cat slept through it all",
    "Strong earthquake hits Guam, tsunami warning lifted",
    "RT @wire: Strong earthquake hits Guam, tsunami warning lifted https://example.org/a",
    "Earthquake in Guam closes schools and harbour",
    "Tsunami warning sends Guam residents uphill before dawn",
]


def summaries(events):
    rows = [{"event": event, "content": text} for event, texts in events.items() for text in texts]
    lines = rank_samples(pa.Table.from_pylist(rows))[1].to_pylist()
    return {event: [row["line"] for row in lines if row["event"] == event] for event in events}


def test_the_central_snippet_leads_and_its_copy_is_left_out():
    lines = summaries({1: QUAKE})[1]
    assert lines[0] == QUAKE[1]
    assert set(lines[1:]) == set(QUAKE[3:])


def test_hashtags_alone_make_no_headline():
    posts = [
        "Wow #earthquake #bali #hotel",
        "Scary #bali #earthquake #hotel",
        "Earthquake empties every hotel in south Bali",
    ]
    assert summaries({1: posts})[1][0] == posts[2]


@pytest.mark.parametrize("space", [" ", "\u00a0", "\u3000"])
def test_a_hashtag_ends_at_any_white_space(space):
    posts = ["Wow #earthquake #bali #hotel", "#news Earthquake empties every hotel in south Bali".replace(" ", space)]
    assert summaries({1: posts})[1][0] == "#news Earthquake empties every hotel in south Bali"


def test_a_summary_does_not_depend_on_other_events():
    assert summaries({1: ["Guam cat slept", "!!!"], 2: QUAKE, 3: ["???", "..."]})[2] == summaries({2: QUAKE})[2]


@pytest.mark.parametrize("seed", range(5))
def test_centrality_ranks_as_dense_lexrank_does(seed):
    holds = np.random.default_rng(seed).random((20, 12)) < 0.5
    vectors = term_vectors(np.zeros(20, int), *np.nonzero(holds))
    similarity = (vectors @ vectors.T).toarray() - np.eye(20)
    exact = np.linalg.solve(np.eye(20) - DAMPING * similarity / similarity.sum(0), np.full(20, 1 - DAMPING))
    assert centrality(vectors) == pytest.approx(exact, rel=0.01)


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("RT @a: RT @b: Fire &amp; smoke\ndowntown http://example.org/x", "Fire & smoke downtown"),
        ("https://example.org/only", "https://example.org/only"),
        ("@a @b Ferry sinks off #Bali. #news #breaking", "Ferry sinks off #Bali."),
        ("Ferry sinks off #Bali via @wire", "Ferry sinks off #Bali"),
        ("x" * 500, "x" * 279 + "…"),
    ],
)
def test_a_line_reads_as_prose(content, line):
    assert as_line(content) == line
