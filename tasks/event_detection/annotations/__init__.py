"""Annotations in brat's format: read them, and measure how far annotators agree."""

from event_detection.annotations.agreement import Comparison, compare
from event_detection.annotations.disagreements import Disagreements, find_disagreements
from event_detection.annotations.document import Document
from event_detection.annotations.standoff import parse_document, read_document

__all__ = [
    "Comparison",
    "Disagreements",
    "Document",
    "compare",
    "find_disagreements",
    "parse_document",
    "read_document",
]
