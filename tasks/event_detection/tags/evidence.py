"""Finds the rules that fire in texts, and the tags that texts name."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from event_detection.arrays import Bools, Ints, halves, pair_keys, ranges, to_arrow, to_numpy, to_strings
from event_detection.numbering import places_in
from event_detection.tags.bags import Bags
from event_detection.tags.limits import RuleLimits
from event_detection.tags.model import Tag
from event_detection.tags.wording import Wording

WORD, PHRASE, SEVERAL = range(3)


@dataclass(frozen=True)
class Firings:
    """An entry is a rule whose words a text holds, with the rule's counts. Sorted by text and rule."""

    candidate: Ints
    rule: Ints
    kind: Ints
    # The same for the rules of one antecedent in one text.
    antecedent: Ints
    count: Ints
    word_count: Ints
    named_count: Ints
    named_word_count: Ints


@dataclass(frozen=True)
class Evidence:
    """An entry is a candidate: a text and a tag that something speaks for. Sorted by both."""

    text: Ints
    tag: Ints
    # Known only of texts that were learned from.
    correct: Bools
    named: Bools
    spelled_out: Bools
    resembled: Bools
    # The text also names a longer tag that holds this one's name.
    outnamed: Bools
    name_terms: Ints
    name_terms_found: Ints
    text_terms: Ints
    tag_count: Ints
    mentions: Ints
    tagged_mentions: Ints
    firings: Firings
    texts_learned: int


class RuleIndex:
    def __init__(self, rules: pa.Table, tags: list[Tag], texts_learned: int) -> None:
        self.texts_learned = texts_learned
        names = to_strings([tag.name for tag in tags])
        self.names = Wording(names)
        self.name_words, self.name_prefixes = self.names.words(), self.names.prefixes()
        self.tag_counts = np.array([(tag.count, tag.mentions, tag.tagged_mentions) for tag in tags]).T
        holds = self.names.terms.holding(self.names.terms)
        # 1 where the row's name holds the column's and more, as "baking-soda" does "baking".
        self.shorter_names = (holds > holds.T).astype(np.int32)

        terms = rules["terms"].combine_chunks()
        joined = pc.binary_join(terms.cast(pa.large_list(pa.large_string())), to_strings([","])[0])
        antecedent_of_rule = to_numpy(pc.dictionary_encode(joined).indices)
        _, self.first_rules, self.rule_numbers = np.unique(antecedent_of_rule, return_index=True, return_counts=True)
        self.antecedents = Bags.of_lists(terms.take(to_arrow(self.first_rules)))
        is_phrase = to_numpy(pc.find_substring(joined, " ")) >= 0
        self.kinds = np.select([is_phrase, to_numpy(pc.list_value_length(terms)) > 1], [PHRASE, SEVERAL], WORD)
        self.rule_tags = places_in(rules["tag"], names)
        self.counts = [to_numpy(rules[name]) for name in ("count", "word_count", "named_count", "named_word_count")]

    def evidence(self, wording: Wording, learned: "tuple[csr_array[np.int32], RuleLimits] | None" = None) -> Evidence:
        """For texts that were `learned` from, with these tags and limits, each text is taken out of every count."""
        held = wording.items().holding(self.antecedents).tocoo()
        numbers = self.rule_numbers[held.col]
        rule = ranges(self.first_rules[held.col], numbers)
        antecedent = np.repeat(np.arange(held.nnz), numbers)
        naming = wording.naming(self.names)
        named_keys, resembled_keys = keys_of(naming), keys_of(wording.prefixes().holding(self.name_prefixes))
        fired_keys = pair_keys(held.row[antecedent], self.rule_tags[rule])
        counts = np.stack([each[rule] for each in self.counts])
        true_keys: Ints = np.zeros(0, np.int64)
        if learned:
            true_keys, limits = keys_of(learned[0]), learned[1]
            counts -= own_shares(np.isin(fired_keys, true_keys), np.isin(fired_keys, named_keys))
            least = limits.min_counts(self.texts_learned)
            kept = counts[0] >= np.array([least.word, least.phrase, least.several])[self.kinds[rule]]
            # Judged as if the text lacked the tag. Otherwise that a rule is in the model would betray the answer.
            kept &= counts[0] / (counts[1] + 1) >= limits.min_confidence
            rule, antecedent, fired_keys, counts = rule[kept], antecedent[kept], fired_keys[kept], counts[:, kept]

        keys, candidate = np.unique(np.concatenate([fired_keys, named_keys, resembled_keys]), return_inverse=True)
        text, tag = halves(keys)
        correct, named = np.isin(keys, true_keys), np.isin(keys, named_keys)
        tag_count, mentions, tagged_mentions = self.tag_counts[:, tag]
        if learned:
            tag_count, mentions, tagged_mentions = (
                tag_count - correct,
                mentions - named,
                tagged_mentions - (correct & named),
            )
        return Evidence(
            text=text,
            tag=tag,
            correct=correct,
            named=named,
            spelled_out=np.isin(keys, keys_of(wording.words().holding(self.name_words))),
            resembled=np.isin(keys, resembled_keys),
            outnamed=np.isin(keys, keys_of(naming @ self.shorter_names)),
            name_terms=self.names.terms.sizes()[tag],
            name_terms_found=wording.terms.shared(self.names.terms, text, tag),
            text_terms=wording.terms.sizes()[text],
            tag_count=tag_count,
            mentions=mentions,
            tagged_mentions=tagged_mentions,
            firings=Firings(candidate[: len(rule)], rule, self.kinds[rule], antecedent, *counts),
            texts_learned=self.texts_learned,
        )


def own_shares(tagged: Bools, named: Bools) -> Bools:
    """What a text added to each of a rule's four counts."""
    return np.stack([tagged, np.ones_like(tagged), tagged & named, named])


def keys_of(matrix: "csr_array[np.int32]") -> Ints:
    return pair_keys(*matrix.nonzero())
