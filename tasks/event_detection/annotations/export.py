"""Writes events as a brat project: a document for each event, with a snippet a line."""

import json
import re
from collections.abc import Sequence
from importlib.resources import files
from itertools import accumulate
from pathlib import Path

from msgspec import Struct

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


class Exported(Struct):
    event_id: str
    # The lines of the document, and the distinct texts of the event.
    snippets: int
    available: int
    # The project already had the document, and its text stands.
    existed: bool


def export_events(
    store: str | Path,
    folder: str | Path,
    event_ids: Sequence[str] = (),
    *,
    top: int = 10,
    snippets: int = 100,
    annotators: Sequence[str] = ("annotator1", "annotator2"),
    labels: str | Path | None = None,
    places: PlaceSettings | None = None,
) -> list[Exported]:
    """Export these events, or else the `top` ones. No file is ever replaced, so a project can be added to.

    `labels` is an annotation.conf. With `places`, the geoparser is one more annotator.
    """
    folder = Path(folder)
    for name in annotators:
        if not FOLDER_NAME.fullmatch(name) or name.lower() == GEOPARSER:
            raise UserError(f"{name!r} cannot name an annotator's folder. Use letters and digits, but not {GEOPARSER}.")
    usual_labels = files("event_detection.annotations").joinpath("annotation.conf")
    configuration = read_text(labels) if labels else usual_labels.read_text(encoding="utf-8")
    if labels and (folder / "annotation.conf").exists() and read_text(folder / "annotation.conf") != configuration:
        raise UserError(f"{folder / 'annotation.conf'} has other labels than {labels}. Edit it, or remove it first.")
    with open_views(Path(store)) as db:
        chosen = [current_id(db, each) for each in event_ids] or [
            each.event_id for each in list_events(db, Search(), top)
        ]
        if not chosen:
            raise UserError(f"{store} has no events to export.")
        add_file(folder / "annotation.conf", configuration)
        return [export_event(db, folder, each, snippets, annotators, places) for each in dict.fromkeys(chosen)]


def export_event(
    db: Database, folder: Path, event_id: str, most: int, annotators: Sequence[str], places: PlaceSettings | None
) -> Exported:
    open_event(db, event_id)
    rows = db.rows("annotations/snippets", most=most)
    earlier = min(folder.glob(f"*/{event_id}.txt"), default=None)
    if earlier:
        text = earlier.read_bytes().decode()
    else:
        text = "".join(f"{LINE_BREAKS.sub(' ', content).strip()}\n" for content, *_ in rows)
        sources = [
            {"line": line, "snippet_id": str(snippet_id), "source_id": source_id, "timestamp": posted}
            for line, (_, snippet_id, source_id, posted, _) in enumerate(rows, 1)
        ]
        add_file(folder / f"{event_id}.sources.jsonl", "".join(f"{json.dumps(each)}\n" for each in sources))
    standoffs = dict.fromkeys(annotators, "") | ({GEOPARSER: place_annotations(text, places)} if places else {})
    for who, standoff in standoffs.items():
        add_file(folder / who / f"{event_id}.txt", text)
        add_file(folder / who / f"{event_id}.ann", standoff)
    return Exported(event_id, text.count("\n"), rows[0][-1] if rows else 0, earlier is not None)


def place_annotations(text: str, settings: PlaceSettings) -> str:
    from event_detection.places.geoparser import find_places  # Slow to import, and seldom asked for.

    snippets = text.split("\n")
    line_starts = [0, *accumulate(len(snippet) + 1 for snippet in snippets)]
    lines = []
    for number, place in enumerate(find_places(snippets, settings).to_pylist(), 1):
        start, end = (line_starts[place["text_row"]] + place[side] for side in ("start", "end"))
        lines.append(f"T{number}\t{PLACE_TYPE} {start} {end}\t{text[start:end]}\n")
        if place["geonameid"]:
            # A note, since brat shows a normalisation only with a database of its own.
            lines.append(f"#{number}\tAnnotatorNotes T{number}\t{place['name']}, GeoNames {place['geonameid']}\n")
    return "".join(lines)


def add_file(path: Path, text: str) -> None:
    if not path.exists():
        with replacing(path) as partial:
            partial.write_bytes(text.encode())
