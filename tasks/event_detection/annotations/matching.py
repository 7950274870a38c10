"""Pairs two annotators' marks one to one."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterator
from dataclasses import dataclass
from itertools import combinations, product
from typing import Literal

from event_detection.annotations.marks import KINDS, EntityMark, Kind, Mark, Marks
from event_detection.errors import UserError

Match = Literal["exact", "partial"]
# The marks of each of two annotators that found a partner.
Matched = tuple[Collection[Mark], Collection[Mark]]
# Marks that may be paired, and their similarity from 0 to 100.
Candidates = dict[tuple[Mark, Mark], float]


@dataclass(frozen=True)
class Matcher:
    match: Match = "exact"
    threshold: float = 75
    symmetric_types: Container[str] = ()

    def __post_init__(self) -> None:
        if self.match not in ("exact", "partial"):
            raise UserError(f"The match must be 'exact' or 'partial', not {self.match!r}.")
        if not 0 <= self.threshold <= 100 or 0 < self.threshold < 1:
            raise UserError(f"The threshold is a percentage from 0 to 100, such as 75, not {self.threshold:g}.")

    def pairs(self, marks: dict[str, Marks], gold: str | None) -> Iterator[tuple[str, str, dict[Kind, Matched]]]:
        """The matches of every two annotators, or of `gold` with each other one."""
        for one, other in combinations(marks, 2):
            if gold in (None, one, other):
                yield one, other, self.matched(marks[one], marks[other])

    def matched(self, ours: Marks, theirs: Marks) -> dict[Kind, Matched]:
        if self.match == "exact":
            return {kind: (both := ours.of(kind).keys() & theirs.of(kind).keys(), both) for kind in KINDS}
        entities = similar_entities(ours, theirs, self.threshold)
        relations = similar_relations(ours, theirs, entities, self.symmetric_types)
        return {"entities": best_matching(entities), "relations": best_matching(relations)}


def similar_entities(ours: Marks, theirs: Marks, threshold: float) -> Candidates:
    from rapidfuzz.fuzz import ratio  # Exact matching starts sooner without it.

    candidates: Candidates = {
        (one, other): similarity
        for one, other in overlapping(ours.entities, theirs.entities)
        if (similarity := ratio(ours.texts[one], theirs.texts[other])) > threshold
    }
    return candidates | {(mark, mark): 100 for mark in ours.entities if mark in theirs.entities}


def overlapping(*sides: Collection[EntityMark]) -> Iterator[tuple[EntityMark, EntityMark]]:
    """The pairs of one type from two sides that share a character, by a sweep along the text."""
    fragments = [(mark[0], *span, side, mark) for side in (0, 1) for mark in sides[side] for span in mark[1]]
    unfinished: dict[tuple[str, int], list[tuple[int, EntityMark]]] = defaultdict(list)
    for label, start, end, side, mark in sorted(fragments):
        if start < end:
            others = unfinished[label, 1 - side] = [each for each in unfinished[label, 1 - side] if each[0] > start]
            for _, other in others:
                yield (other, mark) if side else (mark, other)
            unfinished[label, side].append((end, mark))


def similar_relations(ours: Marks, theirs: Marks, entities: Candidates, symmetric_types: Container[str]) -> Candidates:
    partners: dict[Mark, list[Mark]] = defaultdict(list)
    for one, other in entities:
        partners[one].append(other)
    known: dict[tuple[object, ...], Mark] = {mark: mark for mark in theirs.relations}
    known |= {(mark[0], mark[2], mark[1]): mark for mark in theirs.relations if mark[0] in symmetric_types}
    candidates: Candidates = {}
    for relation in ours.relations:
        label, first, second = relation
        for like_first, like_second in product(partners[first], partners[second]):
            if partner := known.get((label, like_first, like_second)):
                candidates[relation, partner] = (entities[first, like_first] + entities[second, like_second]) / 2
    return candidates


def best_matching(candidates: Candidates) -> Matched:
    """As many pairs as possible, and among such matchings the most similar."""
    left = Counter(one for one, _ in candidates)
    right = Counter(other for _, other in candidates)
    contested = {pair: similarity for pair, similarity in candidates.items() if left[pair[0]] + right[pair[1]] > 2}
    pairs = [pair for pair in candidates if pair not in contested]
    if contested:
        pairs += settle(contested)
    return {one for one, _ in pairs}, {other for _, other in pairs}


def settle(contested: Candidates) -> list[tuple[Mark, Mark]]:
    # Slow to import, and often not needed.
    import numpy as np
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    # Sorted, so that ties do not fall by the order of lines.
    left, right = (sorted(set(side)) for side in zip(*contested, strict=True))
    row_of, column_of = ({mark: place for place, mark in enumerate(side)} for side in (left, right))
    edges = [(row_of[a], column_of[b], 101 - round(similarity)) for (a, b), similarity in contested.items()]
    # A row may stay single, in a column of its own that costs more than all pairs together.
    edges += [(row, len(right) + row, 102 * len(left)) for row in range(len(left))]
    rows, columns, costs = np.array(sorted(edges)).T
    graph = csr_array((costs.astype(float), (rows, columns)), shape=(len(left), len(right) + len(left)))
    chosen = zip(*min_weight_full_bipartite_matching(graph), strict=True)
    return [(left[row], right[column]) for row, column in chosen if column < len(right)]
