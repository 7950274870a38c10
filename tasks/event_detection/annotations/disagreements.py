"""The annotations that some annotator has no match for, in their context."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from event_detection.annotations.document import Document, Problem, Spans
from event_detection.annotations.marks import KINDS, EntityMark, Kind, Mark, Marks, marks_of
from event_detection.annotations.matching import Match, Matcher
from event_detection.annotations.project import Project

CONTEXT_CHARACTERS = 50


class Argument(Struct):
    type: str
    spans: Spans
    text: str


class Disagreement(Struct):
    document: str
    kind: Kind
    type: str
    # The entity itself, or the two that a relation joins.
    arguments: list[Argument]
    # The line of the .ann file of each annotator who made just this annotation.
    marked_by: dict[str, int]
    missed_by: list[str]
    # Pieces of the text, alternately around and inside the annotation.
    context: list[str]


class Disagreements(Struct):
    match: Match
    annotators: list[str]
    # By document and place in the text, so that rival readings of a passage stand together.
    items: list[Disagreement]
    missing: dict[str, list[str]]
    skipped: list[str]
    problems: list[Problem]


def find_disagreements(
    folder: str | Path,
    match: Match = "exact",
    threshold: float = 75,
    gold: str | None = None,
    annotators: Sequence[str] = (),
    skip_faulty: bool = False,
) -> Disagreements:
    """What `compare` counts against the annotators, given the same arguments."""
    project = Project(folder, gold, annotators, skip_faulty)
    matcher = Matcher(match, threshold, project.symmetric_types)
    items = [item for name, versions in project.read() for item in disagreements_in(name, versions, matcher, gold)]
    return Disagreements(match, project.annotators, items, project.missing(), project.skipped, project.problems)


def disagreements_in(
    name: str, versions: dict[str, Document], matcher: Matcher, gold: str | None
) -> Iterator[Disagreement]:
    marks = {who: marks_of(version, matcher.symmetric_types) for who, version in versions.items()}
    missed_by: dict[tuple[Kind, Mark], set[str]] = defaultdict(set)
    for one, other, matched in matcher.pairs(marks, gold):
        for kind in KINDS:
            for maker, misser, found in ((one, other, matched[kind][0]), (other, one, matched[kind][1])):
                for mark in marks[maker].of(kind).keys() - found:
                    missed_by[kind, mark].add(misser)
    for kind, mark in sorted(missed_by, key=lambda each: (each[0], spans_of(each[1]), each[1])):
        marked_by = {who: line for who in marks if (line := line_of(mark, marks[who]))}
        maker = next(iter(marked_by))
        arguments = [Argument(*entity, marks[maker].texts[entity]) for entity in entities_of(mark)]
        context = context_of(versions[maker].text, spans_of(mark))
        yield Disagreement(name, kind, mark[0], arguments, marked_by, sorted(missed_by[kind, mark]), context)


def line_of(mark: Mark, marks: Marks) -> int | None:
    return marks.entities.get(mark) if len(mark) == 2 else marks.relations.get(mark)


def entities_of(mark: Mark) -> tuple[EntityMark, ...]:
    return (mark,) if len(mark) == 2 else mark[1:]


def spans_of(mark: Mark) -> list[tuple[int, int]]:
    return sorted(span for _, spans in entities_of(mark) for span in spans)


def context_of(text: str | None, spans: list[tuple[int, int]]) -> list[str]:
    if text is None:
        return []
    reach = CONTEXT_CHARACTERS
    start = spans[0][0]
    pieces = ["…" * (start > reach) + text[max(start - reach, 0) : start], ""]
    done = start
    for start, end in spans:
        if start - done > 2 * reach:
            pieces += [f"{text[done : done + reach]} … {text[start - reach : start]}", ""]
        elif start > done:
            pieces += [text[done:start], ""]
        pieces[-1] += text[max(start, done) : end]
        done = max(done, end)
    return [*pieces, text[done : done + reach] + "…" * (done + reach < len(text))]
