"""An Atom feed (RFC 4287) of new events."""

import re
from uuid import UUID, uuid5
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from event_detection.database import Database
from event_detection.escaping import CONTROLS
from event_detection.store.names import REPORT
from event_detection.windows import to_datetime

MOST_ENTRIES = 200
# An entry's id follows from its event's, so a replay, a rebuild or a moved store announces nothing twice.
FEED_ID = UUID("6f1d3c52-8b0e-4f7a-9c41-2a5e7d90b3c8")
NOT_XML = re.compile(f"{CONTROLS}|[\ufffe\uffff]")


def render_feed(db: Database, start: int) -> bytes:
    """The events detected after `start` (microseconds), newest first."""
    entries = db.rows("feed/entries", start=start, most=MOST_ENTRIES)
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(feed, "id", FEED_ID.urn)
    _add(feed, "title", "New events")
    _add(feed, "updated", _date(max((announced for _, announced, *_ in entries), default=start)))
    _add(SubElement(feed, "author"), "name", "Apollo")
    SubElement(feed, "link", rel="alternate", type="text/html", href=REPORT)
    for event_id, announced, first_time, snippets, headline, summary, place, tags in entries:
        entry = SubElement(feed, "entry")
        _add(entry, "id", uuid5(FEED_ID, event_id).urn)
        _add(entry, "title", headline, type="text")
        _add(entry, "published", _date(announced))
        _add(entry, "updated", _date(announced))
        SubElement(entry, "link", rel="alternate", type="text/html", href=f"{REPORT}#event={event_id}")
        size = f"{snippets:,} snippets since {to_datetime(first_time):%Y-%m-%d %H:%M} UTC"
        facts = " · ".join(filter(None, (place, size, f"event {event_id}")))
        _add(entry, "content", f"{summary}\n\n{facts}", type="text")
        for tag in tags or ():
            SubElement(entry, "category", term=NOT_XML.sub(" ", tag))
    indent(feed)
    return bytes(tostring(feed, encoding="utf-8", xml_declaration=True))


def _add(parent: Element, name: str, text: str, **attributes: str) -> None:
    SubElement(parent, name, attributes).text = NOT_XML.sub(" ", text)


def _date(micros: int) -> str:
    return to_datetime(micros).isoformat(timespec="seconds")
