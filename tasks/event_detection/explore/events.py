"""Lists and searches events, and gathers the story of one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple, get_args

from event_detection.database import Database
from event_detection.errors import UserError
from event_detection.windows import to_micros

EVENT_ID = re.compile(r"\d{8}-\d{4}-\d+")
Order = Literal["score", "size", "newest"]


@dataclass(frozen=True)
class Search:
    """Every condition that is given must hold."""

    text: str = ""
    tags: Sequence[str] = ()
    # A place's name, or a country's two-letter code.
    place: str | None = None
    start: datetime | None = None
    end: datetime | None = None
    active: bool = False
    sort: Order = "score"
    event_id: str | None = None


class Line(NamedTuple):
    """A row of `sql/events/lines.sql`. Times are microseconds."""

    event_id: str
    first_time: int
    last_time: int
    status: str
    snippets: int
    place: str | None
    tags: list[str]
    keywords: list[str]
    summary: str
    total: int


def find_events(db: Database, search: Search) -> None:
    """Fills the temporary table `matches`, best first."""
    if search.sort not in get_args(Order):
        raise UserError(f"Events cannot be sorted by {search.sort!r}. Choose one of: {', '.join(get_args(Order))}.")
    start, stop = span_of(search.start, search.end)
    db.define("events/macros")
    db.create(
        "matches",
        "events/matches",
        words=search.text.split() or None,
        tags=[tag.strip().removeprefix("#") for tag in search.tags] or None,
        place=search.place and search.place.strip(),
        start=start,
        stop=stop,
        active=search.active,
        sort=search.sort,
        event_id=search.event_id,
    )


def list_events(db: Database, search: Search, most: int | None) -> list[Line]:
    find_events(db, search)
    return [Line(*row) for row in db.rows("events/lines", most=most)]


def current_id(db: Database, event_id: str) -> str:
    """Follows an id that has merged into another."""
    current = db.rows("events/current_id", event_id=event_id.strip())
    if not current:
        raise UserError(f"There is no event {event_id} in this store. `apollo events` lists the ids.")
    return str(current[0][0])


def open_event(db: Database, event_id: str) -> Line:
    """Fills the temporary table `event_members` with its snippets."""
    [event] = list_events(db, Search(event_id=current_id(db, event_id)), 1)
    db.create("event_members", "events/snippets", event_id=event.event_id, first=event.first_time, last=event.last_time)
    return event


def span_of(start: datetime | None, end: datetime | None) -> tuple[int | None, int | None]:
    """A user's bounds, in microseconds."""
    first, stop = (None if each is None else to_micros(each) for each in (start, end))
    if first is not None and stop is not None and first >= stop:
        raise UserError(f"The span from {start} to {end} is empty. Its end is not included, so give a later one.")
    return first, stop
