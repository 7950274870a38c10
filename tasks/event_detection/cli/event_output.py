"""Events as a terminal shows them."""

import html
import math
import textwrap

import click

from event_detection.cli.tables import one_line, screen_width, table_lines
from event_detection.database import Database
from event_detection.explore.events import Line
from event_detection.windows import DAY, HOUR, to_datetime

BARS = " ▁▂▃▄▅▆▇█"
COURSE_STEPS = 48
PROSE_WIDTH = 100
# Below this many columns, the headline needs the room more than the place or the times do.
ROOMY = 110


def print_events(events: list[Line]) -> None:
    width = screen_width()
    columns = {
        "Event": [event.event_id for event in events],
        "Began (UTC)": [_minute(event.first_time) for event in events],
        "Lasted": [_duration(event) + "+" * (event.status != "closed") for event in events],
        "Snippets": [f"{event.snippets:,}" for event in events],
        "Place": [textwrap.shorten(event.place or "", 22, placeholder="…") for event in events],
        "Headline": [event.summary.partition("\n")[0] for event in events],
    }
    spared = ("Began (UTC)", "Lasted", "Place") if width and width < ROOMY else ()
    columns = {title: cells for title, cells in columns.items() if any(cells) and title not in spared}
    rows = list(zip(*columns.values(), strict=True))
    for text in table_lines(list(columns), [rows], [title == "Snippets" for title in columns], width):
        click.echo(text)


def show_events(events: list[Line], *, is_filtered: bool) -> None:
    if not events:
        click.echo("No event matches." if is_filtered else "The store holds no events.", err=True)
        return
    print_events(events)
    if len(events) < events[0].total:
        click.echo(f"{len(events):,} of {events[0].total:,} events; --limit 0 lists all.", err=True)


def show_story(db: Database, event: Line, most: int | None) -> None:
    """`db` must hold the event's members, as `open_event` leaves it."""
    headline, *summary = event.summary.split("\n")
    click.secho(_wrapped(headline), bold=True)
    for line in summary:
        click.echo(_wrapped(line, "  - "))
    facts = {
        "Event": f"{event.event_id}, {event.status}",
        "When": f"{_minute(event.first_time)} to {_minute(event.last_time)} UTC ({_duration(event)})",
        "Size": f"{event.snippets:,} snippets",
        "Place": event.place,
        "Tags": ", ".join(event.tags),
        "Keywords": ", ".join(event.keywords),
    }
    click.echo()
    for title, fact in facts.items():
        if fact:
            click.echo(_wrapped(fact, f"{title:<10}"))
    click.echo(f"{'Course':<10}{_course(db, event)}")

    evidence = db.rows("events/evidence", most=most)
    for time, author, content, copies in evidence:
        byline = (_minute(time), one_line(author or ""), f"{copies:,} copies" * (copies > 1))
        click.secho("\n" + "  ".join(filter(None, byline)), dim=True)
        click.echo(_wrapped(html.unescape(content), "  "))
    if (shown := sum(copies for *_, copies in evidence)) < event.snippets:
        click.echo(f"\n{shown:,} of {event.snippets:,} snippets; --limit 0 shows all.", err=True)


def _course(db: Database, event: Line) -> str:
    counts = dict(db.rows("events/course", first=event.first_time, last=event.last_time, steps=COURSE_STEPS))
    unit = max(counts.values(), default=1) / (len(BARS) - 1)
    return "".join(BARS[math.ceil(counts.get(step, 0) / unit)] for step in range(COURSE_STEPS)).rstrip()


def _wrapped(text: str, lead: str = "") -> str:
    width = min(screen_width() or PROSE_WIDTH, PROSE_WIDTH)
    return "\n".join(
        textwrap.wrap(
            one_line(text),
            width,
            initial_indent=lead,
            subsequent_indent=" " * len(lead),
            break_long_words=False,
            break_on_hyphens=False,
        )
    )


def _minute(micros: int) -> str:
    return f"{to_datetime(micros):%Y-%m-%d %H:%M}"


def _duration(event: Line) -> str:
    length = event.last_time - event.first_time
    if length < HOUR:
        return f"{length * 60 // HOUR}m"
    return f"{round(length / HOUR)}h" if length < 2 * DAY else f"{round(length / DAY)}d"
