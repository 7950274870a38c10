"""Tags for events from the stream itself: their own hashtags, or else rules counted over the recent past."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import (
    Floats,
    Ints,
    best_of,
    halves,
    in_one_piece,
    pair_keys,
    ranks_in_runs,
    to_arrow,
    to_numpy,
    to_table,
)
from event_detection.numbering import places_in
from event_detection.tags.labels import read_labels
from event_detection.tags.past import (
    MAX_TERMS_A_SNIPPET,
    MIN_RULE_COUNT,
    History,
    PastCounts,
    read_past,
    stretches_before,
)
from event_detection.text.tokens import word_sets

# An event is represented by the commonest terms of its most central snippets.
CENTRAL_SNIPPETS = 3
KEY_TERMS = 8

MIN_OWN_SHARE = 0.2
MIN_CONFIDENCE = 0.3


def own_tags(samples: pa.Table) -> pa.Table:
    """The tags that two snippets of a sample have, or a fair share of a small one. The confidence is that share."""
    labels = read_labels(samples)
    rows, tags = labels.sets()
    events, event_of_row, sizes = np.unique(to_numpy(samples["event"]), return_inverse=True, return_counts=True)
    keys, counts = np.unique(pair_keys(event_of_row[rows], tags), return_counts=True)
    shares = counts / sizes[halves(keys)[0]]
    kept = (counts >= 2) | (shares >= MIN_OWN_SHARE)
    return tag_table(events, labels.vocabulary, keys[kept], shares[kept])


def learned_tags(samples: pa.Table, history: History) -> pa.Table | None:
    """Each event has rules of its own, as of its latest snippet, so it cannot matter which events come together."""
    events, event_of_row = np.unique(to_numpy(samples["event"]), return_inverse=True)
    latest = np.full(len(events), np.iinfo(np.int64).min)
    np.maximum.at(latest, event_of_row, to_numpy(samples["time"]))
    past = read_past(history, int(latest.min()), int(latest.max()))
    if not len(past):
        return None
    starts, stops = stretches_before(past, latest)
    central = (to_numpy(samples["rank"]) < CENTRAL_SNIPPETS) & (stops - starts >= MIN_RULE_COUNT)[event_of_row]
    if not central.any():
        return None
    counts = PastCounts(past)
    if not len(counts.rule_terms):
        return None

    event, spelled, share = key_terms(in_one_piece(samples["terms"]).filter(to_arrow(central)), event_of_row[central])
    term = places_in(spelled, counts.terms)
    event, term, share = event[term >= 0], term[term >= 0], share[term >= 0]
    asked, tag, confidence = counts.rules_between(term, starts[event], stops[event])
    keys, confidence = mean_of_best_two(pair_keys(event[asked], tag), confidence * np.sqrt(share[asked]))
    kept = confidence >= MIN_CONFIDENCE
    return tag_table(events, counts.tags, keys[kept], confidence[kept])


def key_terms(term_lists: pa.Array, event_of_text: Ints) -> tuple[Ints, pa.Array, Floats]:
    """Events, their commonest terms, and the share of the event's texts that hold each."""
    read = term_lists.flatten()
    rows = to_numpy(pc.list_parent_indices(term_lists))
    is_early = ranks_in_runs(rows) < MAX_TERMS_A_SNIPPET
    rows, terms = word_sets(rows[is_early], to_numpy(read.indices)[is_early])
    keys, counts = np.unique(pair_keys(event_of_text[rows], terms), return_counts=True)
    order = best_of(halves(keys)[0], counts, KEY_TERMS)
    events, terms = halves(keys[order])
    return events, read.dictionary.take(to_arrow(terms)), counts[order] / np.bincount(event_of_text)[events]


def mean_of_best_two(keys: Ints, values: Floats) -> tuple[Ints, Floats]:
    """A missing second value counts as 0, so one word alone must be very sure."""
    best = best_of(keys, values, 2)
    distinct, groups = np.unique(keys[best], return_inverse=True)
    return distinct, np.bincount(groups, values[best]) / 2


def tag_table(events: Ints, tags: pa.Array, keys: Ints, confidence: Floats) -> pa.Table:
    """`keys` pack a place in `events` and one in `tags`."""
    event_nos, tag_nos = halves(keys)
    return to_table(event=events[event_nos], tag=tags.take(to_arrow(tag_nos)), confidence=confidence.astype(np.float64))
