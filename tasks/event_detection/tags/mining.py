"""Counts rules by Apriori (Agrawal and Srikant, 1994), with one tag as the consequent."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from event_detection.arrays import Ints, to_arrow, to_lists, to_numpy, to_strings, to_table
from event_detection.database import Database
from event_detection.errors import UserError
from event_detection.tags.bags import Bags
from event_detection.tags.limits import RuleLimits
from event_detection.tags.wording import Wording

DEFAULT_MAX_WORDS = 3
# Sets of words to count in one round, over all texts: by default, and when a length is asked for.
AFFORDABLE_CANDIDATES = 20_000_000
MAX_CANDIDATES = 200_000_000


def mine_rules(
    db: Database, wording: Wording, labels: Bags, named: "csr_array[np.int32]", limits: RuleLimits
) -> pa.Table:
    """The rules with their measures. `named` says which tags each text names."""
    texts = labels.matrix.shape[0]
    least = limits.min_counts(texts)
    flags = (labels.matrix + 2 * named).tocoo()
    text_tags = to_table(text_no=flags.row, tag=flags.col, tagged=flags.data != 2, named=flags.data >= 2)
    miner = Miner(db, text_tags, limits.min_confidence)
    counted = pa.concat_tables(
        [
            *miner.rules(wording.phrases(), least.phrase, least.phrase, max_words=1),
            *miner.rules(wording.function_words(), least.word, least.word, max_words=1),
            *miner.rules(wording.terms, least.word, least.several, limits.max_words),
        ]
    )
    counted = counted.append_column("words", readable(counted["terms"].combine_chunks(), wording.usual_words()))
    tag_counts = labels.matrix.sum(axis=0)
    tags = to_table(tag_no=np.arange(len(tag_counts)), tag=labels.vocabulary, tag_count=tag_counts)
    return db.table("tags/rules", counted=counted, tags=tags, texts=texts)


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
        db.create("candidates", "tags/single_items", text_items=to_table(text_no=rows, item=columns))
        members: Ints = np.zeros((1, 0), np.int64)
        for words in range(1, (max_words or DEFAULT_MAX_WORDS) + 1):
            counts = db.table("tags/rule_counts", text_tags=self.text_tags, min_count=min_count)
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
            if not self.can_afford(words + 1, asked_for=max_words is not None):
                return
            db.create("candidates", "tags/longer_itemsets", items=items)

    def can_afford(self, words: int, asked_for: bool) -> bool:
        candidates = self.db.rows("tags/growth", words=words)[0][0]
        if asked_for and candidates > MAX_CANDIDATES:
            raise UserError(
                f"Rules of {words} words would need about {candidates:,.0f} sets of words counted, and the limit is "
                f"{MAX_CANDIDATES:,}. Raise --min-count or lower --max-words."
            )
        return asked_for or bool(candidates <= AFFORDABLE_CANDIDATES)


def members_of(itemsets: Ints, shorter_members: Ints, items: int) -> Ints:
    """The items of each itemset, as a row."""
    return np.column_stack([shorter_members[itemsets // items], itemsets % items])


def readable(term_lists: pa.Array, usual_words: dict[str, str]) -> pa.Array:
    encoded = pc.dictionary_encode(term_lists.flatten())
    words = [" ".join(usual_words[term] for term in item.split(" ")) for item in encoded.dictionary.to_pylist()]
    return to_lists(to_numpy(pc.list_value_length(term_lists)), to_strings(words).take(encoded.indices))
