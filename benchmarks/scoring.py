"""Scores detected events against labelled ones. A label is a number from 0 up, or -1 for a snippet in no event."""

import numpy as np
from scipy.stats import entropy, hypergeom

from event_detection.arrays import Ints

# Precision, recall and duplicates leave out smaller events.
LARGE = 10


def overlaps(true: Ints, found: Ints) -> tuple[Ints, Ints, Ints]:
    """Each true and found label that share snippets, and how many."""
    labels, counts = np.unique(np.stack([true, found]), axis=1, return_counts=True)
    return labels[0], labels[1], counts


def _cluster_sizes(true: Ints, found: Ints) -> tuple[Ints, Ints, Ints]:
    """Of the true clusters, the found ones and their overlaps. A snippet in no event is a cluster of one."""
    true, found = (np.where(each < 0, -1 - np.arange(len(each)), each) for each in (true, found))
    return np.unique_counts(true).counts, np.unique_counts(found).counts, overlaps(true, found)[2]


def adjusted_rand_index(true: Ints, found: Ints) -> float:
    in_true, in_found, in_both = ((sizes * (sizes - 1.0)).sum() for sizes in _cluster_sizes(true, found))
    if in_true == in_found == in_both:
        return 1.0
    by_chance = in_true * in_found / (len(true) * (len(true) - 1))
    return float((in_both - by_chance) / ((in_true + in_found) / 2 - by_chance))


def adjusted_mutual_information(true: Ints, found: Ints) -> float:
    true_sizes, found_sizes, shared = _cluster_sizes(true, found)
    if len(true_sizes) == len(found_sizes) == len(shared):
        return 1.0
    total, mean_entropy = len(true), (entropy(true_sizes) + entropy(found_sizes)) / 2
    by_chance = 0.0
    # Clusters of one size add the same, which spares a term for every two of the thousands of lone snippets.
    sizes, clusters = np.unique_counts(found_sizes)
    for true_size, true_clusters in zip(*np.unique_counts(true_sizes), strict=True):
        overlap = np.arange(1, min(true_size, sizes.max()) + 1)[:, None]
        chances = np.exp(hypergeom.logpmf(overlap, total, true_size, sizes))
        information = overlap / total * np.log(total * overlap / (true_size * sizes))
        by_chance += true_clusters * (clusters * chances * information).sum()
    return float((2 * mean_entropy - entropy(shared) - by_chance) / (mean_entropy - by_chance))


def scores(true: Ints, found: Ints, blocks: Ints) -> dict[str, float]:
    """In percent. docs/detection.md defines each."""
    parts = [(true[blocks == block], found[blocks == block]) for block in np.unique(blocks)]
    true_sizes, found_sizes = np.bincount(true[true >= 0]), np.bincount(found[found >= 0])
    both = (true >= 0) & (found >= 0)
    true_event, found_event, shared = overlaps(true[both], found[both])
    majority = 2 * shared > found_sizes[found_event]
    times_found = np.unique_counts(true_event[majority & (found_sizes[found_event] >= LARGE)]).counts
    shares = {
        "ARI": np.mean([adjusted_rand_index(*part) for part in parts]),
        "AMI": np.mean([adjusted_mutual_information(*part) for part in parts]),
        "Stream ARI": adjusted_rand_index(true, found),
        "Precision": times_found.sum() / max((found_sizes >= LARGE).sum(), 1),
        "Recall": np.isin(np.flatnonzero(true_sizes >= LARGE), true_event[majority]).mean(),
        "Duplicates": (times_found > 1).sum() / max(len(times_found), 1),
        "Noise": (true[found >= 0] < 0).sum() / max(found_sizes.sum(), 1),
    }
    return {name: 100 * float(share) for name, share in shares.items()}
