"""Scores as rows of a table, and disagreements as text and as a page."""

import re
from collections.abc import Iterator
from itertools import groupby

from event_detection.annotations.agreement import Agreement, Comparison
from event_detection.annotations.disagreements import Disagreement, Disagreements
from event_detection.annotations.marks import KINDS
from event_detection.annotations.project import list_problems

SCORE_COLUMNS = ("gold", "annotator", "kind", "type", "precision", "recall", "f1", "matched", "in_gold", "in_other")
MEAN = "(mean)"
ALL_TYPES = "(all)"
NAMES_SHOWN = 5


def score_rows(comparison: Comparison, with_pairs: bool) -> Iterator[tuple[object, ...]]:
    """From the particular to the general, so that the last rows are the overall result."""
    parts: list[tuple[str, str, Agreement]] = []
    for gold, agreement in comparison.by_gold.items():
        pairs = [pair for pair in comparison.pairs if pair.gold == gold]
        if with_pairs or len(pairs) == 1:
            parts += [(gold, pair.annotator, pair) for pair in pairs]
        if len(pairs) > 1:
            parts.append((gold, MEAN, agreement))
    if len(comparison.by_gold) > 1:
        parts.append((MEAN, MEAN, comparison))
    for gold, annotator, agreement in parts:
        for kind, scores in zip(KINDS, (agreement.entities, agreement.relations), strict=True):
            if scores.types:
                for label, score in [*scores.types.items(), (ALL_TYPES, scores)]:
                    counts = (score.matched, score.in_gold, score.in_other)
                    yield gold, annotator, kind, label, score.precision, score.recall, score.f1, *counts


def caveats(result: Comparison | Disagreements) -> Iterator[str]:
    """What was wrong with the files, and what was left out."""
    if result.problems:
        yield list_problems(result.problems)
    if result.skipped:
        yield f"Left out for their faults: {some_of(result.skipped)}."
    for who, names in result.missing.items():
        yield f"{who} lacks {some_of(names)}. Each pair of annotators is compared on the documents that both have."


def some_of(names: list[str]) -> str:
    more = f" and {len(names) - NAMES_SHOWN} more" if len(names) > NAMES_SHOWN else ""
    return f"{len(names)} document{'s' * (len(names) > 1)} ({', '.join(names[:NAMES_SHOWN])}{more})"


def by_document(result: Disagreements) -> list[tuple[str, list[Disagreement]]]:
    return [(name, list(items)) for name, items in groupby(result.items, lambda item: item.document)]


def disagreements_text(result: Disagreements) -> Iterator[str]:
    for name, items in by_document(result):
        yield f"== {name}\n"
        for item in items:
            subject = " -> ".join(f'{each.type} "{one_line(each.text)}"' for each in item.arguments)
            yield subject if item.kind == "entities" else f"{item.type}: {subject}"
            makers = ", ".join(f"{who} (line {line})" for who, line in item.marked_by.items())
            yield f"    marked by {makers}; not by {', '.join(item.missed_by)}"
            passage = "".join(f"[[{piece}]]" if place % 2 else piece for place, piece in enumerate(item.context))
            yield f"    {one_line(passage).strip()}\n" if passage else ""


def one_line(text: str) -> str:
    return re.sub(r"\s+", " ", text)


def disagreements_page(result: Disagreements) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined  # Only this output needs it.

    loader = PackageLoader("event_detection.annotations", "page")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    page = templates.get_template("disagreements.html")
    return page.render(result=result, documents=by_document(result), caveats=list(caveats(result)))
