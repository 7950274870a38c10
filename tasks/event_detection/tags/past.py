"""The tagged snippets of the recent past, and the rules that can be counted over any stretch of them."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import (
    Floats,
    Ints,
    halves,
    in_one_piece,
    offsets_of,
    pair_keys,
    ranges,
    ranks_in_runs,
    to_arrow,
    to_lists,
    to_numpy,
    to_scalar,
    to_table,
)
from event_detection.numbering import number_texts
from event_detection.tags.labels import read_labels
from event_detection.text.reading import term_tokens
from event_detection.text.tokens import Tokens
from event_detection.windows import DAY, SECOND

# Gives the `lessons` between two times.
History = Callable[[int, int], pa.Table]

MINUTE = 60 * SECOND
# An event learns from the latest tagged snippets before it: so many, no older than this, and only a minute's first.
PAST_SNIPPETS = 5000
LOOK_BACK = 7 * DAY
SNIPPETS_A_MINUTE = 10

MAX_TERMS_A_SNIPPET = 50
MIN_RULE_COUNT = 3


def lessons(snippets: pa.Table) -> pa.Table:
    """The `time` of those that can be learned from, with their distinct `terms` and `tags`."""
    snippets = thinned(snippets)
    tags = read_labels(snippets)
    # A "#" is often no tag, and such a snippet teaches nothing.
    is_tagged = to_arrow(np.bincount(tags.text_rows, minlength=len(snippets)) > 0)
    # Unlike `learn`, this keeps the hashtags as words: "earthquake" should lead to #earthquake.
    terms = term_tokens(pc.if_else(is_tagged, snippets["content"], to_scalar("")))
    return to_table(time=snippets["time"], terms=_distinct(terms), tags=_distinct(tags))


def read_past(history: History, earliest: int, latest: int) -> pa.Table:
    """All that events between these times may learn from. A busy stream is read less far back."""
    oldest = (earliest - LOOK_BACK) // MINUTE * MINUTE
    middle = (earliest - DAY // 4) // MINUTE * MINUTE
    # The history may have been read in parts that cut through a minute.
    recent = thinned(history(middle, latest))
    if len(recent) and np.searchsorted(to_numpy(recent["time"]), earliest) >= PAST_SNIPPETS:
        return recent
    return pa.concat_tables([thinned(history(oldest, middle)), recent])


def stretches_before(past: pa.Table, moments: Ints) -> tuple[Ints, Ints]:
    """Where the rows that each moment learns from start and stop."""
    times = to_numpy(past["time"])
    stops = np.searchsorted(times, moments)
    return np.maximum(stops - PAST_SNIPPETS, np.searchsorted(times, moments - LOOK_BACK)), stops


class PastCounts:
    """The snippets of each term and rule, sorted, so that two binary searches count those in any stretch of time."""

    def __init__(self, past: pa.Table) -> None:
        self.terms, rows, terms = _numbered(past["terms"])
        self.tags, tag_rows, tags = _numbered(past["tags"])
        tag_numbers = np.bincount(tag_rows, minlength=len(past))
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
        count = _count_between(self.rule_rows, rule, starts[asked], stops[asked])
        kept = count >= MIN_RULE_COUNT
        term_count = _count_between(self.term_rows, terms, starts, stops)[asked[kept]]
        return asked[kept], self.rule_tags[rule[kept]], count[kept] / (term_count + 2)


def thinned(snippets: pa.Table) -> pa.Table:
    if not len(snippets):
        return snippets
    minutes = to_numpy(snippets["time"]) // MINUTE
    return snippets.filter(to_arrow(ranks_in_runs(minutes) < SNIPPETS_A_MINUTE))


def _distinct(tokens: Tokens) -> pa.Array:
    rows, words = tokens.first(MAX_TERMS_A_SNIPPET).sets()
    spelled = tokens.vocabulary.cast(pa.large_string()).take(to_arrow(words))
    return to_lists(np.bincount(rows, minlength=tokens.texts), spelled)


def _numbered(column: pa.ChunkedArray) -> tuple[pa.Array, Ints, Ints]:
    """The distinct words of a column of lists, and the row and the number of every entry."""
    lists = in_one_piece(column)
    vocabulary, numbers = number_texts(lists.flatten(), in_order=False)
    return vocabulary, to_numpy(pc.list_parent_indices(lists)), numbers


def _count_between(keys: Ints, ids: Ints, starts: Ints, stops: Ints) -> Ints:
    return np.searchsorted(keys, pair_keys(ids, stops)) - np.searchsorted(keys, pair_keys(ids, starts))
