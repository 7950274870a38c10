"""`apollo events`: list and search events, or tell the story of one."""

from pathlib import Path
from typing import Any

import click

from event_detection.cli.options import store_option
from event_detection.cli.span_options import from_option, to_option

SHOWN = 20


@click.command("events")
@click.argument("words", metavar="[ID | WORDS...]", nargs=-1)
@store_option
@click.option("--search", "text", metavar="WORDS", default="", help="The same as giving WORDS.")
@click.option("--tag", "tags", metavar="TAG", multiple=True, help="Only events with this tag. May be repeated.")
@click.option("--place", metavar="NAME", help="Only events in this place, or in a country given by its code, like PT.")
@from_option
@to_option
@click.option("--active", is_flag=True, help="Only events that have not closed.")
@click.option("--sort", type=click.Choice(["score", "size", "newest"]), default="score", show_default=True)
@click.option(
    "-n",
    "--limit",
    type=click.IntRange(0, 2**62),
    metavar="N",
    help=f"How many events, or snippets of one; 0 is all.  [default: {SHOWN} in a table, else all]",
)
@click.option(
    "--format",
    "kind",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    help="With an ID, csv and json give the event's snippets.  [default: table]",
)
def command(words: tuple[str, ...], store: Path, text: str, limit: int | None, kind: str, **filters: Any) -> None:
    """List the events, search them for WORDS, or tell the story of the event with an ID.

    \b
    Examples:
      apollo events flood --from 2024-03-01
      apollo events --tag wildfire --active
      apollo events 20240301-0900-1
    """
    from event_detection.cli.event_output import show_events, show_story
    from event_detection.cli.results import write_result
    from event_detection.explore.events import EVENT_ID, Search, find_events, list_events, open_event
    from event_detection.store.views import open_views

    most = SHOWN if limit is None and kind == "table" else limit or None
    search = Search(" ".join((*words, text)).strip(), **filters)
    with open_views(store) as db:
        if EVENT_ID.fullmatch(search.text):
            event, table = open_event(db, search.text), "event_members"
            if event.event_id != search.text:
                click.echo(f"Event {search.text} has merged into {event.event_id}.", err=True)
            if kind == "table":
                show_story(db, event, most)
                return
        elif kind == "table":
            show_events(list_events(db, search, most), is_filtered=search != Search(tags=(), sort=search.sort))
            return
        else:
            find_events(db, search)
            table = "matches"
        result = db.connection.table(table)
        write_result(result.limit(most) if most else result, kind, store)
