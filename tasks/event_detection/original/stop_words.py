"""Apollo's stop words: those with a low tf-idf score in any snippet."""

import math

import numpy as np
import pyarrow as pa

from event_detection.arrays import to_arrow
from event_detection.settings.pairs import DEFAULT_PATTERN
from event_detection.text.patterns import pattern_tokens


def low_scoring_words(texts: pa.ChunkedArray, threshold: float) -> dict[str, float]:
    """Each with its last score under the threshold, in the order in which they first fell under it."""
    tokens = pattern_tokens(texts, DEFAULT_PATTERN, (), 0)
    rows, words = tokens.sets()
    idf = np.array([math.log10(len(texts) / (holders + 1)) for holders in np.bincount(words).tolist()])
    scores = 1 / np.bincount(rows)[rows] * idf[words]
    low = scores < threshold
    return dict(zip(tokens.vocabulary.take(to_arrow(words[low])).to_pylist(), scores[low].tolist(), strict=True))
