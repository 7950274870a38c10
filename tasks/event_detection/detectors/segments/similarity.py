"""How alike bursty segments are, by the words of the snippets that hold them. All windows of a batch go at once."""

import math

import numpy as np
import pyarrow as pa
from scipy import sparse

from event_detection.arrays import Ints, halves, pair_keys, to_arrow, to_numpy
from event_detection.text.tokens import tokenise
from event_detection.wiki.phrases import is_filler

# Tf-idf over just two documents weighs a word that both have by 1, and any other by 1 + ln(3/2).
UNSHARED_IDF = 1 + math.log(1.5)


def similarities(holders: sparse.csr_array, uses: pa.Table, texts: pa.ChunkedArray, slots: Ints) -> sparse.coo_array:
    """For each pair of a window's bursty segments, the sum over sub-windows of both shares and the tf-idf cosine.

    `holders` has the weight of each bursty segment in each snippet. `uses` and `texts` are all the batch's segments.
    `slots` numbers the snippets' sub-windows through the batch, in time order.
    """
    count, held = holders.shape[1], holders.tocoo()
    names, documents = np.unique(pair_keys(held.col, slots[held.row]), return_inverse=True)
    owners, document_slots = halves(names)
    contents = sparse.csr_array((held.data, (documents, held.row)), (len(names), holders.shape[0]))
    shares = contents.sum(axis=1) / holders.sum(axis=0)[owners]

    places = (to_numpy(uses["snippet"]), to_numpy(uses["segment"]))
    segments = sparse.csr_array((np.ones(len(uses), np.int64), places), (holders.shape[0], len(texts)))
    cosines = _cosines(_words(contents @ segments, texts), document_slots)
    terms = shares[cosines.row] * shares[cosines.col] * cosines.data
    # `bincount` adds in the order given, which is that of the sub-windows in any batch.
    pairs, pair_ids = np.unique(owners[cosines.row] * count + owners[cosines.col], return_inverse=True)
    return sparse.coo_array((np.bincount(pair_ids, terms, len(pairs)), np.divmod(pairs, max(count, 1))), (count, count))


def _words(segment_counts: sparse.csr_array, texts: pa.ChunkedArray) -> sparse.csr_array:
    """Documents of segments, as documents of those segments' words."""
    present = np.flatnonzero(np.bincount(segment_counts.indices))
    tokens = tokenise(texts.take(to_arrow(present)), lambda word: () if is_filler(word) else (word,))
    spelling = (np.ones(len(tokens.word_ids), np.int64), (present[tokens.text_rows], tokens.word_ids))
    return sparse.csr_array(segment_counts @ sparse.csr_array(spelling, (len(texts), len(tokens.vocabulary))))


def _cosines(documents: sparse.csr_array, slots: Ints) -> sparse.coo_array:
    """Between the documents of each slot, in order of rows. The products are of whole numbers, and so exact."""
    # Each slot gets columns of its own, which keeps documents of different slots apart.
    entry_slots = np.repeat(slots, np.diff(documents.indptr))
    names, columns = np.unique(pair_keys(entry_slots, documents.indices), return_inverse=True)
    counts = sparse.csr_array((documents.data, columns, documents.indptr), (len(slots), len(names)))
    squares = counts.power(2)
    dots = (counts @ counts.T).sorted_indices().tocoo()
    norms = (squares @ counts.sign().T).sorted_indices().astype(float)
    norms.data += UNSHARED_IDF**2 * (squares.sum(axis=1)[dots.row] - norms.data)
    return sparse.coo_array((dots.data / np.sqrt(norms.data * norms.T.tocsr().data), dots.coords), dots.shape)
