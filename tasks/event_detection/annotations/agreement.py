"""Precision, recall and F1 between annotators."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import fsum
from pathlib import Path

from msgspec import Struct

from event_detection.annotations.document import Problem
from event_detection.annotations.marks import KINDS, Kind, Mark, marks_of
from event_detection.annotations.matching import Match, Matcher
from event_detection.annotations.project import Project, list_problems
from event_detection.errors import UserError


class Score(Struct):
    """Of one pair of annotators; or of several, as means of their ratios and sums of their counts.

    The ratios are None when neither annotator marked anything.
    """

    precision: float | None
    recall: float | None
    f1: float | None
    matched: int
    in_gold: int
    in_other: int


class Scores(Score):
    """All annotations of a kind pooled, and each type apart."""

    types: dict[str, Score]


class Agreement(Struct):
    entities: Scores
    relations: Scores


class PairAgreement(Agreement):
    gold: str
    annotator: str
    documents: int


class Comparison(Agreement):
    """The mean over all pairs, and its parts."""

    match: Match
    threshold: float | None
    annotators: list[str]
    documents: int
    by_gold: dict[str, Agreement]
    pairs: list[PairAgreement]
    # The documents that an annotator lacks. A pair is scored on those that both have.
    missing: dict[str, list[str]]
    skipped: list[str]
    problems: list[Problem]


class Tally:
    """The annotations of one kind that two annotators made and shared, by type."""

    def __init__(self) -> None:
        self.matched: Counter[str] = Counter()
        self.made: dict[str, Counter[str]] = defaultdict(Counter)

    def scores(self, gold: str, other: str) -> Scores:
        counters = (self.matched, self.made[gold], self.made[other])
        labels = sorted(self.made[gold] | self.made[other])
        types = {label: score(*(counter[label] for counter in counters)) for label in labels}
        return with_types(score(*(counter.total() for counter in counters)), types)


def compare(
    folder: str | Path,
    match: Match = "exact",
    threshold: float = 75,
    gold: str | None = None,
    annotators: Sequence[str] = (),
    skip_faulty: bool = False,
) -> Comparison:
    """Score the annotators of a brat project against `gold`, or against each of them in turn."""
    project = Project(folder, gold, annotators, skip_faulty)
    matcher = Matcher(match, threshold, project.symmetric_types)
    tallies: dict[tuple[str, str, Kind], Tally] = defaultdict(Tally)
    shared: Counter[tuple[str, str]] = Counter()
    compared = set()
    for name, versions in project.read():
        marks = {who: marks_of(version, project.symmetric_types) for who, version in versions.items()}
        for one, other, matched in matcher.pairs(marks, gold):
            compared.add(name)
            shared[one, other] += 1
            for kind in KINDS:
                tally = tallies[one, other, kind]
                tally.matched.update(types_of(matched[kind][0]))
                for who in (one, other):
                    tally.made[who].update(types_of(marks[who].of(kind)))
    if not compared:
        reason = list_problems(project.problems) or "Give a document the same file name in every annotator's folder."
        raise UserError(f"{folder} has no document to compare.\n{reason}")

    pairs = [
        PairAgreement(
            entities=tallies[*pair, "entities"].scores(standard, other),
            relations=tallies[*pair, "relations"].scores(standard, other),
            gold=standard,
            annotator=other,
            documents=documents,
        )
        for pair, documents in shared.items()
        for standard, other in (pair, pair[::-1])
        if gold in (None, standard)
    ]
    pairs.sort(key=lambda pair: (pair.gold, pair.annotator))
    overall = mean_agreement(pairs)
    standards = sorted({pair.gold for pair in pairs})
    return Comparison(
        entities=overall.entities,
        relations=overall.relations,
        match=match,
        threshold=threshold if match == "partial" else None,
        annotators=project.annotators,
        documents=len(compared),
        by_gold={who: mean_agreement([pair for pair in pairs if pair.gold == who]) for who in standards},
        pairs=pairs,
        missing=project.missing(),
        skipped=project.skipped,
        problems=project.problems,
    )


def types_of(marks: Iterable[Mark]) -> list[str]:
    return [mark[0] for mark in marks]


def score(matched: int, in_gold: int, in_other: int) -> Score:
    """A type that only one of the two used scores 0, and so stays in every mean."""
    if not in_gold + in_other:
        return Score(None, None, None, 0, 0, 0)
    precision, recall = matched / max(in_other, 1), matched / max(in_gold, 1)
    return Score(precision, recall, 2 * matched / (in_gold + in_other), matched, in_gold, in_other)


def with_types(total: Score, types: dict[str, Score]) -> Scores:
    return Scores(total.precision, total.recall, total.f1, total.matched, total.in_gold, total.in_other, types)


def mean_agreement(pairs: Sequence[Agreement]) -> Agreement:
    return Agreement(mean_scores([pair.entities for pair in pairs]), mean_scores([pair.relations for pair in pairs]))


def mean_scores(parts: Sequence[Scores]) -> Scores:
    labels = sorted({label for part in parts for label in part.types})
    types = {label: mean_score([part.types[label] for part in parts if label in part.types]) for label in labels}
    return with_types(mean_score(parts), types)


def mean_score(parts: Sequence[Score]) -> Score:
    return Score(
        precision=mean(part.precision for part in parts),
        recall=mean(part.recall for part in parts),
        f1=mean(part.f1 for part in parts),
        matched=sum(part.matched for part in parts),
        in_gold=sum(part.in_gold for part in parts),
        in_other=sum(part.in_other for part in parts),
    )


def mean(ratios: Iterable[float | None]) -> float | None:
    known = [ratio for ratio in ratios if ratio is not None]
    return fsum(known) / len(known) if known else None
