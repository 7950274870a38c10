"""A network of one hidden layer that scores spans. `training/places` makes its weights."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from event_detection.arrays import Floats, Ints
from event_detection.places.gazetteer.keys import Hashes

WEIGHTS = Path(__file__).with_name("weights.npz")
# Small enough for the hidden layer to stay in the processor's cache.
SPANS_AT_ONCE = 4096


@dataclass(frozen=True)
class Classifier:
    # Sorted keys of the words that have weights of their own when they stand beside a span.
    context_words: Hashes
    embeddings: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def logits(self, features: Ints) -> Floats:
        # No matrix product: its rounding would depend on how many spans are scored together.
        logits = np.empty(features.shape[1], np.float32)
        for start in range(0, len(logits), SPANS_AT_ONCE):
            block = slice(start, start + SPANS_AT_ONCE)
            hidden = self.hidden_bias + self.embeddings.take(features[0, block], axis=0)
            for numbers in features[1:, block]:
                hidden += self.embeddings.take(numbers, axis=0)
            logits[block] = (np.maximum(hidden, 0) * self.output).sum(axis=1) + self.output_bias
        return logits


@cache
def shipped_classifier() -> Classifier:
    with np.load(WEIGHTS) as weights:
        return Classifier(**weights)
