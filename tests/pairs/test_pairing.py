import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from event_detection.detectors import pairing


@pytest.mark.parametrize("seed", range(20))
def test_the_sieve_and_the_parts_lose_no_frequent_pair(seed, db, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(pairing, "PAIRS_AT_ONCE", rng.choice([40, 300, 10_000]))
    monkeypatch.setattr(pairing, "PAIRS_A_QUERY", rng.choice([1, 200, 10_000]))
    vocabulary = rng.sample(range(1 << 31), 12)
    texts = [sorted(rng.sample(vocabulary, rng.randrange(8))) for _ in range(rng.choice([0, 1, 30, 200]))]
    windows = sorted(rng.randrange(3) for _ in texts)
    fewest = [rng.randint(1, 9) for _ in range(3)]

    rows = np.repeat(np.arange(len(texts)), np.array(list(map(len, texts)), int))
    words = np.array([word for text in texts for word in text], int)
    found = pairing.frequent_pairs(db, np.array(windows, int), rows, words, np.array(fewest))

    counts = Counter(
        (window, a << 32 | b) for window, text in zip(windows, texts, strict=True) for a, b in combinations(text, 2)
    )
    assert found.to_pylist() == [
        {"window": window, "pair": pair, "texts": count}
        for (window, pair), count in sorted(counts.items())
        if count >= fewest[window]
    ]


@pytest.mark.parametrize("seed", range(10))
def test_every_holder_of_a_pair_is_found_in_order(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(pairing, "PAIRS_AT_ONCE", rng.choice([1, 40, 10_000]))
    texts = [sorted(rng.sample(range(12), rng.randrange(8))) for _ in range(rng.choice([0, 1, 100]))]
    pairs = rng.sample(list(combinations(range(14), 2)), rng.choice([0, 1, 30]))

    rows = np.repeat(np.arange(len(texts)), np.array(list(map(len, texts)), int))
    words = np.array([word for text in texts for word in text], int)
    found = pairing.holders_of(np.array([a << 32 | b for a, b in pairs], int), rows, words)

    assert list(zip(*found, strict=True)) == [
        (row, pairs.index(pair)) for row, text in enumerate(texts) for pair in combinations(text, 2) if pair in pairs
    ]
