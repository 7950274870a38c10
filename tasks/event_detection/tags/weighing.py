"""Weighs clues by logistic regression."""

import numpy as np

from event_detection.arrays import Bools, Floats
from event_detection.tags.clues import Clues
from event_detection.tags.model import Weighing

# Common sense, for a handful of texts. The more texts there are, the less it matters.
FIRST_WEIGHTS = {"base": -4.0, "best_word_root": 6.0, "named": 3.0}
PULL_TO_FIRST_WEIGHTS = 1.0
FIRST_THRESHOLD = 0.3
# With fewer correct candidates than this, a fit would only learn to say no.
MIN_CORRECT = 10
MIN_THRESHOLD = 0.1
MAX_STEPS = 50


def weigh(clues: Clues, usable: Bools, correct: Bools, true_tags: int) -> Weighing:
    """`true_tags` also counts the tags of these texts that were no candidates."""
    features = np.array([clue[usable] for clue in clues.values()], dtype=np.float64)
    correct = correct[usable]
    first = np.array([FIRST_WEIGHTS.get(name, 0.0) for name in clues])
    if correct.sum() < MIN_CORRECT:
        return Weighing(dict(zip(clues, first.tolist(), strict=True)), FIRST_THRESHOLD, None)
    weights = first.copy()
    for _ in range(MAX_STEPS):
        chances = logistic(weights @ features)
        slope = features @ (correct - chances) - PULL_TO_FIRST_WEIGHTS * (weights - first)
        scaled = features * np.sqrt(chances * (1 - chances))
        step = np.linalg.solve(scaled @ scaled.T + PULL_TO_FIRST_WEIGHTS * np.eye(len(first)), slope)
        # Newton's method overshoots when it starts far away.
        weights += step / max(1, np.abs(step @ features).max(initial=0) / 5)
        if np.abs(step).max() < 1e-3:
            break
    hits = np.cumsum(correct[np.argsort(-(weights @ features), kind="stable")])
    f1 = float((2 * hits / (np.arange(1, len(hits) + 1) + true_tags)).max(initial=0))
    # For calibrated confidences, F1 is highest at a threshold of half that F1 (Lipton et al., 2014).
    threshold = max(f1 / 2, MIN_THRESHOLD)
    return Weighing(dict(zip(clues, weights.round(4).tolist(), strict=True)), round(threshold, 4), round(f1, 4))


def confidences(clues: Clues, weighing: Weighing) -> Floats:
    # Not a matrix product, whose rounding may depend on the other rows.
    return logistic(np.sum([weighing.weights[name] * clue for name, clue in clues.items()], axis=0))


def logistic(log_odds: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -log_odds))
