"""What one annotator marked in one text. Offsets count code points, and a span excludes its end."""

from msgspec import Struct

Spans = tuple[tuple[int, int], ...]


class Annotation(Struct, gc=False):
    id: str
    line: int
    type: str


class Entity(Annotation, gc=False):
    spans: Spans
    text: str


class Relation(Annotation, gc=False):
    # The id that fills each role.
    arguments: dict[str, str]


class Event(Annotation, gc=False):
    trigger: str
    # Roles and ids. A role may repeat.
    arguments: list[tuple[str, str]]


class Attribute(Annotation, gc=False):
    target: str
    value: str | bool


class Normalisation(Annotation, gc=False):
    target: str
    reference: str
    text: str


class Note(Annotation, gc=False):
    target: str
    text: str


class Equivalence(Annotation, gc=False):
    members: list[str]


class Problem(Struct, frozen=True, order=True):
    file: str
    line: int
    message: str
    # Whether the document cannot be scored as it is.
    fatal: bool = True

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class Document(Struct):
    file: str
    # None where there is no .txt file.
    text: str | None = None
    entities: list[Entity] = []
    relations: list[Relation] = []
    events: list[Event] = []
    attributes: list[Attribute] = []
    normalisations: list[Normalisation] = []
    notes: list[Note] = []
    equivalences: list[Equivalence] = []
    problems: list[Problem] = []

    def report(self, line: int, message: str, fatal: bool = True) -> None:
        self.problems.append(Problem(self.file, line, message, fatal))


def text_at(text: str, spans: Spans) -> str:
    return " ".join([text[start:end] for start, end in spans])
