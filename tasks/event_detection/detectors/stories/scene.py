"""The horizon as matrices, for the length of one window."""

import numpy as np
from scipy.sparse import csr_array

from event_detection.arrays import Floats, Ints
from event_detection.detectors.stories.horizon import Snippets
from event_detection.detectors.stories.keys import pair_keys, terms_in
from event_detection.detectors.stories.sparse import best_of, matrix_of, number, starts_run

COPY_POWER = 0.5


class Scene:
    """Rows are the horizon's snippets, of which the last `new` are the window's own. Columns are `terms`."""

    def __init__(self, snippets: Snippets, new: int, remembered_terms: Ints) -> None:
        self.snippets = snippets
        self.size = len(snippets)
        self.earlier = self.size - new
        self.terms, columns = number(np.concatenate([terms_in(snippets.words), remembered_terms]))
        self.width = len(self.terms)
        # The row and column of each word, and the column of each remembered term.
        self.rows = np.repeat(np.arange(self.size), snippets.length)
        self.columns, self.remembered_columns = columns[: len(self.rows)], columns[len(self.rows) :]

        texts = number(snippets.text >> 33 & 0x7FFFFFFF)[1]
        copies = np.bincount(texts)[texts]
        # Copies share one vote on what is significant, but a much copied text says more about its event.
        self.votes: Floats = 1 / copies
        self.weights: Floats = copies ** (COPY_POWER - 1.0)
        self.voices = number(snippets.voice & 0x7FFFFFFF)[1]
        self.texts = float(self.votes.sum())
        self.term_texts: Floats = np.bincount(self.columns, self.votes[self.rows], self.width).astype(np.float64)

    def matrix(self, values: Floats) -> csr_array:
        """Snippets by terms, with a value for each word."""
        return matrix_of(self.snippets.length, self.columns, values, self.width)

    def commonest_spellings(self, groups: Ints, words: Ints) -> Ints:
        """For each group in order, the word that it holds most often. Each group's words have one term."""
        spellings = np.sort(groups.astype(np.int64) << 32 | words & 0xFFFFFFFF)
        starts = np.flatnonzero(starts_run(spellings))
        best = spellings[starts[best_of(spellings[starts] >> 32, np.diff(starts, append=len(spellings)))]]
        terms = np.zeros(len(best), np.int64)
        terms[groups] = terms_in(words)
        return pair_keys(terms, best & 0xFFFFFFFF)
