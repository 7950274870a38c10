"""The horizon as rows and columns, for the length of one window."""

from functools import cached_property

import numpy as np
from scipy.sparse import csc_array

from event_detection.arrays import Floats, Ints, ranges
from event_detection.detectors.stories.history import History
from event_detection.detectors.stories.horizon import Snippets
from event_detection.detectors.stories.keys import terms_in
from event_detection.detectors.stories.sparse import matrix_of, totals
from event_detection.numbering import number

# The horizon's time is cut into this many periods, to tell when a cluster was busy.
PERIODS = 24
# No word is common on the strength of a handful of snippets. This many without it are assumed to have come before.
ASSUMED_SNIPPETS = 100
# Early on, one cannot tell a common word from a large event's. This many horizons without the word are assumed.
ASSUMED_HORIZONS = 0.4


class Scene:
    """Rows are the horizon's snippets: the `earlier` ones, then the window's own. Columns are `terms`."""

    def __init__(self, snippets: Snippets, earlier: int, remembered_terms: Ints, history: History) -> None:
        self.snippets, self.size, self.earlier, self.history = snippets, len(snippets), earlier, history
        self.terms, columns = number(np.concatenate([terms_in(snippets.words), remembered_terms]))
        self.width = len(self.terms)
        # The row and column of each word, and the column of each term that an event remembers.
        self.rows = np.repeat(np.arange(self.size), snippets.length)
        self.columns, self.remembered_columns = columns[: len(self.rows)], columns[len(self.rows) :]
        self.matrix = matrix_of(snippets.length, self.columns, np.ones(len(self.rows), np.float32), self.width)

        # Copies share one vote on what is significant, but a much copied text says more about its event.
        texts = number(snippets.text)[1]
        self.votes: Floats = 1 / np.bincount(texts)[texts]
        self.weights: Floats = np.sqrt(self.votes)
        self.texts = float(texts.max() + 1)
        self.term_texts: Floats = self.votes @ self.matrix
        self.voices = number(snippets.voice)[1]

        elapsed = snippets.time - snippets.time[0]
        self.periods: Ints = elapsed // (elapsed[-1] // PERIODS + 1)

    @cached_property
    def _postings(self) -> csc_array:
        return self.matrix.tocsc()

    def holders(self, first: Ints, second: Ints) -> tuple[Ints, Ints]:
        """For each row that holds one of these pairs of columns: the pair's place, and the row."""
        starts, rows = self._postings.indptr, self._postings.indices
        lengths = np.diff(starts)
        # Walk the rows of the rarer term, and look the other up in each.
        rarer = np.where(lengths[first] <= lengths[second], first, second)
        pair = np.repeat(np.arange(len(first)), lengths[rarer])
        row = rows[ranges(starts[rarer], lengths[rarer])]
        both = np.flatnonzero(self.matrix[row, (first + second - rarer)[pair]]) if len(row) else pair
        return pair[both], row[both]

    @cached_property
    def usual(self) -> Floats:
        """The share of texts that usually hold each term. History must have taken in this window."""
        seen = self.history.snippets + ASSUMED_SNIPPETS
        shares: Floats = self.history.usual_shares(self.terms) * (self.history.snippets / seen) ** 2 + 1 / seen
        return shares

    @cached_property
    def background(self) -> Floats:
        """As `usual`, but lower while history is short."""
        return self._usual_after(ASSUMED_HORIZONS * self.size)

    @cached_property
    def lenient_background(self) -> Floats:
        """Lower still at a stream's start, so that an event which fills its first day can gather its snippets."""
        return self._usual_after(ASSUMED_HORIZONS * self.size + self.history.head_start)

    @cached_property
    def rarity(self) -> Floats:
        """The inverse document frequency of each term."""
        return np.maximum(-np.log(self.usual), 0.01)

    def texts_in(self, labels: Ints, count: int) -> Floats:
        """How many different texts each of `count` labels has."""
        return totals(labels, count, self.votes)

    def _usual_after(self, assumed: float) -> Floats:
        """`usual`, had this many snippets without the terms come first. A word in nearly every text stays common."""
        known = self.history.snippets / (self.history.snippets + assumed)
        once = 1 / (self.history.snippets + ASSUMED_SNIPPETS)
        shares = self.usual - once
        lowered: Floats = shares * known ** (2 * (1 - shares)) + once
        return lowered
