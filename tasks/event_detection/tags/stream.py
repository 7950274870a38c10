"""Tags for events from the stream itself: their own hashtags, or else rules counted over the recent past."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import (
    Floats,
    Ints,
    best_of,
    halves,
    in_one_piece,
    offsets_of,
    pair_keys,
    ranges,
    ranks_in_runs,
    starts_run,
    to_arrow,
    to_numpy,
    to_table,
)
from event_detection.numbering import places_in
from event_detection.tags.labels import read_labels
from event_detection.text.reading import term_tokens
from event_detection.windows import DAY, SECOND

History = Callable[[int, int], pa.Table]

MINUTE = 60 * SECOND
# An event learns from the latest tagged snippets before it: so many, no older than this, and only a minute's first.
PAST_SNIPPETS = 5000
LOOK_BACK = 7 * DAY
SNIPPETS_A_MINUTE = 10

# An event is represented by the commonest terms of its most central snippets.
CENTRAL_SNIPPETS = 3
KEY_TERMS = 8
MAX_TERMS_A_SNIPPET = 50

MIN_RULE_COUNT = 3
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
    times = to_numpy(past["time"])
    stops = np.searchsorted(times, latest)
    starts = np.maximum(stops - PAST_SNIPPETS, np.searchsorted(times, latest - LOOK_BACK))
    central = (to_numpy(samples["rank"]) < CENTRAL_SNIPPETS) & (stops - starts >= MIN_RULE_COUNT)[event_of_row]
    if not central.any():
        return None
    counts = PastCounts(past)
    if not len(counts.rule_terms):
        return None

    event, spelled, share = key_terms(in_one_piece(samples["terms"]).filter(to_arrow(central)), event_of_row[central])
    term = places_in(spelled, counts.terms.vocabulary)
    event, term, share = event[term >= 0], term[term >= 0], share[term >= 0]
    asked, tag, confidence = counts.rules_between(term, starts[event], stops[event])
    keys, confidence = mean_of_best_two(pair_keys(event[asked], tag), confidence * np.sqrt(share[asked]))
    kept = confidence >= MIN_CONFIDENCE
    return tag_table(events, counts.labels.vocabulary, keys[kept], confidence[kept])


def read_past(history: History, earliest: int, latest: int) -> pa.Table:
    """All that events between these times may learn from. A busy stream is read less far back."""
    oldest = (earliest - LOOK_BACK) // MINUTE * MINUTE
    middle = (earliest - DAY // 4) // MINUTE * MINUTE
    recent = thinned(history(middle, latest))
    if len(recent) and np.searchsorted(to_numpy(recent["time"]), earliest) >= PAST_SNIPPETS:
        return recent
    return pa.concat_tables([thinned(history(oldest, middle)), recent])


def thinned(snippets: pa.Table) -> pa.Table:
    if not len(snippets):
        return snippets
    minutes = to_numpy(snippets["time"]) // MINUTE
    return snippets.filter(to_arrow(ranks_in_runs(minutes) < SNIPPETS_A_MINUTE))


class PastCounts:
    """The snippets of each term and rule, sorted, so that two binary searches count those in any stretch of time."""

    def __init__(self, past: pa.Table) -> None:
        self.labels = read_labels(past)
        # Unlike `learn`, this keeps the hashtags as words: "earthquake" should lead to #earthquake.
        self.terms = term_tokens(past["content"]).first(MAX_TERMS_A_SNIPPET)
        rows, terms = self.terms.sets()
        tag_rows, tags = self.labels.first(MAX_TERMS_A_SNIPPET).sets()
        tag_numbers = np.bincount(tag_rows, minlength=len(past))
        tagged = tag_numbers[rows] > 0
        rows, terms = rows[tagged], terms[tagged]
        self.term_rows = np.sort(pair_keys(terms, rows))

        repeats = tag_numbers[rows]
        pairs = pair_keys(np.repeat(terms, repeats), tags[ranges(offsets_of(tag_numbers)[rows], repeats)])
        rules, rule_of_pair, counts = np.unique(pairs, return_inverse=True, return_counts=True)
        frequent = counts >= MIN_RULE_COUNT
        self.rule_terms, self.rule_tags = halves(rules[frequent])
        numbered = pair_keys((np.cumsum(frequent) - 1)[rule_of_pair], np.repeat(rows, repeats))
        self.rule_rows = np.sort(numbered[frequent[rule_of_pair]])

    def rules_between(self, terms: Ints, starts: Ints, stops: Ints) -> tuple[Ints, Ints, Floats]:
        """The rules of each term in its stretch of snippets: the place in `terms`, the tag, a smoothed confidence."""
        firsts, ends = np.searchsorted(self.rule_terms, [terms, terms + 1])
        rule, asked = ranges(firsts, ends - firsts), np.repeat(np.arange(len(terms)), ends - firsts)
        count = count_between(self.rule_rows, rule, starts[asked], stops[asked])
        kept = count >= MIN_RULE_COUNT
        term_count = count_between(self.term_rows, terms, starts, stops)[asked[kept]]
        return asked[kept], self.rule_tags[rule[kept]], count[kept] / (term_count + 2)


def count_between(keys: Ints, ids: Ints, starts: Ints, stops: Ints) -> Ints:
    return np.searchsorted(keys, pair_keys(ids, stops)) - np.searchsorted(keys, pair_keys(ids, starts))


def key_terms(term_lists: pa.Array, event_of_text: Ints) -> tuple[Ints, pa.Array, Floats]:
    """Events, their commonest terms, and the share of the event's texts that hold each."""
    read = term_lists.flatten()
    rows = to_numpy(pc.list_parent_indices(term_lists))
    held = np.sort(pair_keys(rows, to_numpy(read.indices))[ranks_in_runs(rows) < MAX_TERMS_A_SNIPPET], kind="stable")
    rows, terms = halves(held[starts_run(held)])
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
