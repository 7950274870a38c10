"""Annotations without their ids, so that equal ones are equal whoever made them, and count once."""

from collections.abc import Container
from typing import Literal

from msgspec import Struct

from event_detection.annotations.document import Document, Spans, text_at

Kind = Literal["entities", "relations"]
KINDS: tuple[Kind, ...] = ("entities", "relations")

# Plain tuples, since a large corpus has millions.
EntityMark = tuple[str, Spans]
RelationMark = tuple[str, EntityMark, EntityMark]
Mark = EntityMark | RelationMark


class Marks(Struct):
    """The distinct marks of one version of a document, each with the first line that makes it."""

    entities: dict[EntityMark, int]
    relations: dict[RelationMark, int]
    texts: dict[EntityMark, str]

    def of(self, kind: Kind) -> dict[EntityMark, int] | dict[RelationMark, int]:
        return self.entities if kind == "entities" else self.relations


def marks_of(document: Document, symmetric_types: Container[str]) -> Marks:
    marks = Marks({}, {}, {})
    by_id = {}
    for entity in reversed(document.entities):
        spans, text = entity.spans, entity.text
        if len(spans) > 1:
            # brat lists fragments in the order they were clicked.
            spans = tuple(sorted(spans))
            text = text_at(document.text, spans) if document.text else text
        mark = by_id[entity.id] = (entity.type, spans)
        marks.entities[mark] = entity.line
        marks.texts[mark] = text
    for event in document.events:
        by_id[event.id] = by_id[event.trigger]
    for relation in reversed(document.relations):
        (role, target), (other_role, other_target) = relation.arguments.items()
        first, second = by_id[target], by_id[other_target]
        if first > second if relation.type in symmetric_types else role > other_role:
            first, second = second, first
        marks.relations[relation.type, first, second] = relation.line
    return marks
