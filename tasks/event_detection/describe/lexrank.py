"""LexRank (Erkan and Radev, 2004) over many events at once: each is a block of one sparse matrix."""

import numpy as np
from scipy import sparse

from event_detection.arrays import Floats, Ints, offsets_of, starts_run

DAMPING = 0.85
ITERATIONS = 8
# Cosine above which a snippet says nothing that the other does not.
NEAR_DUPLICATE = 0.6


def term_vectors(events: Ints, rows: Ints, terms: Ints) -> sparse.csr_array:
    """A unit vector for each snippet. Each event has columns of its own, so no snippet resembles another event's.

    The snippets are in the order of their `events`.
    """
    lengths = np.bincount(rows, minlength=len(events))
    entries = np.repeat(lengths.clip(1) ** -0.5, lengths), terms, offsets_of(lengths).astype(terms.dtype)
    by_term = sparse.csr_array(entries, (len(events), terms.max(initial=0) + 1)).tocsc()
    # A term's column is cut wherever another event begins.
    is_cut = np.append(starts_run(events[by_term.indices]), True)
    is_cut[by_term.indptr] = True
    cuts = np.flatnonzero(is_cut).astype(by_term.indices.dtype)
    return sparse.csc_array((by_term.data, by_term.indices, cuts), (len(events), len(cuts) - 1)).tocsr()


def centrality(vectors: sparse.csr_array) -> Floats:
    """The stationary weights of a walk between similar snippets, 1 on average. The similarities are never built."""
    transposed = vectors.T

    def from_neighbours(weights: Floats) -> Floats:
        received: Floats = vectors @ (transposed @ weights) - weights
        return received.clip(0)

    weights = np.ones(vectors.shape[0])
    # A little similarity to itself, so that a snippet with no neighbour does not divide by zero.
    degrees = from_neighbours(weights) + 1e-3
    for _ in range(ITERATIONS):
        weights = 1 - DAMPING + DAMPING * from_neighbours(weights / degrees)
    return weights


def distinct_best(events: Ints, vectors: sparse.csr_array, order: Ints, count: int) -> Ints:
    """Each snippet's place among its event's `count` best that do not repeat each other, or `count` for the rest.

    `order` lists the snippets by event, best first.
    """
    places = np.full(len(events), count)
    has_words = np.diff(vectors.indptr) > 0
    for place in range(count):
        chosen = order[starts_run(events[order])]
        places[chosen] = place
        is_chosen = places == place
        repeats = is_chosen | ~has_words | (vectors @ (vectors.T @ is_chosen.astype(float)) > NEAR_DUPLICATE)
        order = order[~repeats[order]]
    return places
