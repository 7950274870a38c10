"""Writes events as a brat project: a document for each event, with a snippet a line."""

import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import accumulate
from pathlib import Path

from event_detection.annotations.offsets import ASTRAL
from event_detection.database import Database
from event_detection.errors import UserError
from event_detection.explore.events import Search, current_id, list_events, open_event
from event_detection.settings.places import PlaceSettings
from event_detection.store.files import replacing
from event_detection.store.views import open_views
from event_detection.textfiles import read_text

GEOPARSER = "geoparser"
PLACE_TYPE = "location"
# Whatever some program takes for the end of a line, or drops unseen, and would so shift the offsets.
LINE_BREAKS = re.compile("[\x00\r\n\v\f\x1c-\x1e\x85\u2028\u2029\ufeff]+")
FOLDER_NAME = re.compile(r"\w[\w .@-]{0,99}")


@dataclass(frozen=True)
class ExportChoices:
    # These events, or else the `top` ones.
    event_ids: Sequence[str] = ()
    top: int = 10
    # The most for an event; 0 is all.
    snippets: int = 100
    annotators: Sequence[str] = ("annotator1", "annotator2")
    # An annotation.conf.
    labels: str | Path | None = None
    # With these settings, the geoparser is one more annotator.
    places: PlaceSettings | None = None
    # Keep emoji and line breaks as they are.
    verbatim: bool = False

    def __post_init__(self) -> None:
        for name in self.annotators:
            if not FOLDER_NAME.fullmatch(name) or name.lower() == GEOPARSER:
                raise UserError(f"{name!r} cannot name an annotator. Use letters and digits, and not {GEOPARSER}.")


@dataclass(frozen=True)
class Exported:
    event_id: str
    snippets: int
    # The distinct texts of the event.
    available: int
    # The project already had the document, and its text stands.
    existed: bool


def export_events(store: str | Path, folder: str | Path, choices: ExportChoices | None = None) -> list[Exported]:
    """No file is ever replaced, so a project can be added to while people work on it."""
    folder, choices = Path(folder), choices or ExportChoices()
    labels = choices.labels
    usual_labels = files("event_detection.annotations").joinpath("annotation.conf")
    configuration = read_text(labels) if labels else usual_labels.read_text(encoding="utf-8")
    if labels and (folder / "annotation.conf").exists() and read_text(folder / "annotation.conf") != configuration:
        raise UserError(f"{folder / 'annotation.conf'} has other labels than {labels}. Edit it, or remove it first.")
    with open_views(Path(store)) as db:
        chosen = [current_id(db, each) for each in choices.event_ids] or [
            each.event_id for each in list_events(db, Search(), choices.top)
        ]
        if not chosen:
            raise UserError(f"{store} has no events to export.")
        add_file(folder / "annotation.conf", configuration)
        return [export_event(db, folder, each, choices) for each in dict.fromkeys(chosen)]


def export_event(db: Database, folder: Path, event_id: str, choices: ExportChoices) -> Exported:
    open_event(db, event_id)
    snippets = db.table("annotations/snippets", most=choices.snippets).to_pylist()
    available = max([snippet.pop("texts") for snippet in snippets], default=0)
    earlier = min(folder.glob(f"*/{event_id}.txt"), default=None)
    if earlier:
        text = earlier.read_bytes().decode()
    else:
        lines = [(each["content"] if choices.verbatim else as_brat_line(each["content"])) + "\n" for each in snippets]
        text = "".join(lines)
        starts = accumulate(map(len, lines), initial=0)
        sources = [json.dumps({"start": start} | each) + "\n" for start, each in zip(starts, snippets, strict=False)]
        add_file(folder / f"{event_id}.sources.jsonl", "".join(sources))
    standoffs = dict.fromkeys(choices.annotators, "")
    if choices.places:
        standoffs[GEOPARSER] = place_annotations(text, choices.places)
    for who, standoff in standoffs.items():
        add_file(folder / who / f"{event_id}.txt", text)
        add_file(folder / who / f"{event_id}.ann", standoff)
    return Exported(event_id, len(snippets), available, earlier is not None)


def as_brat_line(content: str) -> str:
    """brat's page counts a character past U+FFFF as two and its server as one, which shifts all later marks."""
    return ASTRAL.sub(lambda match: spelled(match[0]), LINE_BREAKS.sub(" ", content)).strip()


def spelled(character: str) -> str:
    """A styled letter as the plain one, and an emoji by its name."""
    if not ASTRAL.search(plain := unicodedata.normalize("NFKC", character)):
        return plain
    name = unicodedata.name(character, f"U+{ord(character):X}").removeprefix("REGIONAL INDICATOR SYMBOL LETTER ")
    return f":{name.lower().replace(' ', '_')}:"


def place_annotations(text: str, settings: PlaceSettings) -> str:
    from event_detection.places.geoparser import find_places  # Slow to import, and seldom asked for.

    snippets = text.split("\n")
    line_starts = list(accumulate((len(snippet) + 1 for snippet in snippets), initial=0))
    lines = []
    for number, place in enumerate(find_places(snippets, settings).to_pylist(), 1):
        start, end = (line_starts[place["text_row"]] + place[side] for side in ("start", "end"))
        lines.append(f"T{number}\t{PLACE_TYPE} {start} {end}\t{LINE_BREAKS.sub(' ', text[start:end])}\n")
        if place["geonameid"]:
            # A note, since brat shows a normalisation only with a database of its own.
            lines.append(f"#{number}\tAnnotatorNotes T{number}\t{place['name']}, GeoNames {place['geonameid']}\n")
    return "".join(lines)


def add_file(path: Path, text: str) -> None:
    if not path.exists():
        with replacing(path) as partial:
            partial.write_bytes(text.encode())
