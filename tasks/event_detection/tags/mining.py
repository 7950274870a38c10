"""Counts rules by Apriori (Agrawal and Srikant, 1994), with one tag as the consequent."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from event_detection.arrays import Ints, to_arrow, to_lists, to_numpy, to_table
from event_detection.database import Database
from event_detection.errors import UserError
from event_detection.tags.bags import Bags, column_sums

DEFAULT_MAX_WORDS = 3
# Sets of words to count in one round, over all texts: by default, and when a length is asked for.
AFFORDABLE_CANDIDATES = 20_000_000
MAX_CANDIDATES = 200_000_000
CANDIDATES_AT_ONCE = 700_000


class Search(NamedTuple):
    """Where to look for rules."""

    items: Bags
    min_count: int
    min_count_of_several: int
    max_words: int | None


def mine_rules(
    db: Database, searches: Iterable[Search], labels: Bags, named: "csr_array[np.int32]", min_confidence: float
) -> pa.Table:
    """The rules with their measures. `labels` says which tags each text has, and `named` which it names."""
    flags = (labels.matrix + 2 * named).tocoo()
    text_tags = to_table(text_no=flags.row, tag=flags.col, tagged=flags.data != 2, named=flags.data >= 2)
    miner = Miner(db, text_tags, min_confidence)
    counted = pa.concat_tables([rules for search in searches for rules in miner.rules(*search)])
    tag_counts = column_sums(labels.matrix)
    tags = to_table(tag_no=np.arange(len(tag_counts)), name=labels.vocabulary, tag_count=tag_counts)
    return db.table("tags/rules", counted=counted, tags=tags, texts=labels.matrix.shape[0])


class Miner:
    """An itemset is one number: that of the shorter itemset it extends, times the number of items, plus its last."""

    def __init__(self, db: Database, text_tags: pa.Table, min_confidence: float) -> None:
        self.db = db
        self.text_tags = text_tags
        self.min_confidence = min_confidence

    def rules(self, bags: Bags, min_count: int, min_count_of_several: int, max_words: int | None) -> Iterator[pa.Table]:
        """The counts of the rules of one item, then of two, and so on."""
        db, items = self.db, max(len(bags.vocabulary), 1)
        rows, columns = bags.cells()
        candidates: float = len(rows)
        db.create("candidates", "tags/single_items", text_items=to_table(text_no=rows, item=columns))
        members: Ints = np.zeros((1, 0), np.int64)
        for words in range(1, (max_words or DEFAULT_MAX_WORDS) + 1):
            counts = self.count(candidates, min_count)
            itemsets, count = to_numpy(counts["itemset"]), to_numpy(counts["count"])
            confident = count / to_numpy(counts["word_count"]) >= self.min_confidence
            terms = bags.vocabulary.take(to_arrow(members_of(itemsets[confident], members, items).ravel()))
            rules = counts.filter(to_arrow(confident)).drop_columns("itemset")
            yield rules.append_column("terms", to_lists(np.full(len(rules), words), terms))

            min_count = min_count_of_several
            survivors = np.unique(itemsets[count >= min_count])
            if words == (max_words or DEFAULT_MAX_WORDS) or not len(survivors):
                return
            members = members_of(survivors, members, items)
            numbered = to_table(itemset=survivors, survivor=np.arange(len(survivors)), last_item=survivors % items)
            db.create("holders", "tags/holders", survivors=numbered)
            if words == 1:
                db.create("frequent_items", "tags/frequent_items")
            [(candidates,)] = db.rows("tags/growth", words=words + 1)
            if max_words is None and candidates > AFFORDABLE_CANDIDATES:
                return
            if candidates > MAX_CANDIDATES:
                raise UserError(
                    f"Rules of {words + 1} words would need about {candidates:,.0f} sets of words counted, and the "
                    f"limit is {MAX_CANDIDATES:,}. Raise --min-count or lower --max-words."
                )
            db.create("candidates", "tags/longer_itemsets", items=items)

    def count(self, candidates: float, min_count: int) -> pa.Table:
        """In parts, since most pairs of an itemset and a tag are rare, and all of them would fill the memory."""
        pa.default_memory_pool().release_unused()
        parts = int(candidates // CANDIDATES_AT_ONCE) + 1
        inputs = {"text_tags": self.text_tags, "min_count": min_count, "parts": parts}
        return pa.concat_tables(self.db.table("tags/rule_counts", part=part, **inputs) for part in range(parts))


def members_of(itemsets: Ints, shorter_members: Ints, items: int) -> Ints:
    """The items of each itemset, as a row."""
    return np.column_stack([shorter_members[itemsets // items], itemsets % items])
