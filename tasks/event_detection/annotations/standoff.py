"""Reads brat's standoff format: a .txt file, and beside it an .ann file with an annotation a line."""

import re
from collections.abc import Iterator
from pathlib import Path

from event_detection.annotations.document import (
    Annotation,
    Attribute,
    Document,
    Entity,
    Equivalence,
    Event,
    Normalisation,
    Note,
    Relation,
)
from event_detection.annotations.offsets import attach_text
from event_detection.errors import UserError
from event_detection.textfiles import read_text

# Any white space may part the fields, since editors turn tabs into spaces.
ENTITY = re.compile(r"(\S+)\s+(\S+)\s+(\d{1,12})\s+(\d{1,12})((?: *; *\d{1,12} +\d{1,12})*)(?:\s+([^;].*|(?<=\t);.*))?")
RELATION = re.compile(r"(\S+)\s+(\S+)\s+(\S+):([^\s:]+)\s+(\S+):([^\s:]+)(?:\t.*)?")
EVENT = re.compile(r"(\S+)\s+(\S+):([^\s:]+)((?: +[^\s:]+:[^\s:]+)*)(?:\t.*)?")
ATTRIBUTE = re.compile(r"(\S+)\s+(\S+)\s+(\S+)(?:\s+(.+))?")
NORMALISATION = re.compile(r"(\S+)\s+(\S+)\s+(\S+)\s+([^\s:]+:\S+)(?:\s+(.*))?")
EQUIVALENCE = re.compile(r"(\*)\s+(\S+)\s+(\S+\s.*)")

# By the first letter of a line: its pattern, and an example for the message when it does not fit.
FORMS = {
    "T": (ENTITY, "T1<tab>location 0 5<tab>Quito"),
    "R": (RELATION, "R1<tab>srcAct Arg1:T1 Arg2:T2"),
    "E": (EVENT, "E1<tab>march:T2 Agent:T1"),
    "A": (ATTRIBUTE, "A1<tab>Negated T1"),
    "M": (ATTRIBUTE, "M1<tab>Negated T1"),
    "N": (NORMALISATION, "N1<tab>Reference T1 GeoNames:3652462<tab>Quito"),
    "#": (ATTRIBUTE, "#1<tab>AnnotatorNotes T1<tab>a note"),
    "*": (EQUIVALENCE, "*<tab>Equiv T1 T2"),
}


def read_document(path: str | Path, text_path: str | Path | None = None) -> Document:
    """Read an .ann file and its text, by default the .txt beside it. Faults are listed in `problems`."""
    text_path = Path(text_path or Path(path).with_suffix(".txt"))
    try:
        # Not `read_text`: brat counts carriage returns and the byte-order mark.
        text = text_path.read_bytes().decode() if text_path.is_file() else None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError(
            f"{text_path}:{line}: this is not UTF-8, which brat requires. Save the file as UTF-8."
        ) from None
    return parse_document(read_text(path), text, str(path))


def parse_document(standoff: str, text: str | None = None, file: str = "<standoff>") -> Document:
    document = Document(file)
    lines_of_ids: dict[str, int] = {}
    for number, line in enumerate(standoff.split("\n"), 1):
        if not (line := line.strip()):
            continue
        if line[0] not in FORMS:
            document.report(number, f"a line must start with one of {' '.join(FORMS)}, not {line[:20]!r}")
            continue
        pattern, example = FORMS[line[0]]
        match = pattern.fullmatch(line)
        name = match[1] if match else line.split()[0]
        if lines_of_ids.setdefault(name, number) != number and name != "*":
            document.report(number, f"{name} is already the id of line {lines_of_ids[name]}")
        elif match:
            add_annotation(document, number, *match.groups())
        else:
            document.report(number, f"cannot read this line. Write it like: {example}")
    for annotation, target in references(document):
        if target not in lines_of_ids:
            document.report(annotation.line, f"{annotation.id} refers to {target}, which this file does not define")
        elif type(annotation) is Relation and target[0] not in "TE":
            document.report(annotation.line, f"{annotation.id} refers to {target}, which is no entity or event")
        elif type(annotation) is Event and target == annotation.trigger and target[0] != "T":
            document.report(annotation.line, f"the trigger of {annotation.id} must be a span of text, not {target}")
    attach_text(document, text)
    document.problems.sort()
    return document


def add_annotation(document: Document, line: int, name: str, label: str, *fields: str) -> None:
    match name[0]:
        case "T":
            start, end, more_spans, quote = fields
            spans = [(int(start), int(end))]
            if more_spans:
                spans += [(int(start), int(end)) for start, end in map(str.split, more_spans.split(";")[1:])]
            document.entities.append(Entity(name, line, label, tuple(spans), quote or ""))
        case "R":
            role, target, other_role, other_target = fields
            if role == other_role:
                document.report(line, f"the two arguments of {name} need different roles, such as Arg1 and Arg2")
            document.relations.append(Relation(name, line, label, {role: target, other_role: other_target}))
        case "E":
            arguments = re.findall(r"(\S+):(\S+)", fields[1])
            document.events.append(Event(name, line, label, fields[0], arguments))
        case "A" | "M":
            document.attributes.append(Attribute(name, line, label, fields[0], fields[1] or True))
        case "N":
            document.normalisations.append(Normalisation(name, line, label, fields[0], fields[1], fields[2] or ""))
        case "#":
            document.notes.append(Note(name, line, label, fields[0], fields[1] or ""))
        case "*":
            document.equivalences.append(Equivalence(name, line, label, fields[0].split()))


def references(document: Document) -> Iterator[tuple[Annotation, str]]:
    """Each annotation with each id that it mentions."""
    for relation in document.relations:
        for target in relation.arguments.values():
            yield relation, target
    for event in document.events:
        yield event, event.trigger
        for _, target in event.arguments:
            yield event, target
    for equivalence in document.equivalences:
        for target in equivalence.members:
            yield equivalence, target
    remarks: list[Attribute | Normalisation | Note] = [*document.attributes, *document.normalisations, *document.notes]
    for remark in remarks:
        # brat lets a note name a sentence by its number, or the status of the whole document.
        if not remark.target.startswith("sent:") and remark.type != "STATUS":
            yield remark, remark.target
