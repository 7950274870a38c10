"""Puts the template, the style, the scripts and a report's contents into one page."""

import base64
import hashlib
import html
from importlib.resources import files
from string import Template

import msgspec

from event_detection.escaping import printable
from event_detection.report.contents import Contents

# They share one scope, and each uses only those before it.
SCRIPTS = ("dom", "format", "model", "view", "charts", "map", "lanes", "story", "controls", "main")
# How many events a viewer that runs no scripts shows.
PLAIN_EVENTS = 30


def render(contents: Contents) -> bytes:
    script = "\n".join(_asset(f"{name}.js") for name in SCRIPTS)
    # Each placeholder is filled once, so nothing in a snippet is ever read as template.
    fillings = {
        "style": _asset("report.css"),
        "script": script,
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "plain_list": "".join(map(_plain_item, contents.events[:PLAIN_EVENTS])),
    }
    before, after = (Template(part).substitute(fillings).encode() for part in _asset("report.html").split("$contents"))
    return b"".join((before, msgspec.json.encode(contents), after))


def _asset(name: str) -> str:
    return files("event_detection.report").joinpath("assets", name).read_text(encoding="utf-8")


def _plain_item(encoded: msgspec.Raw) -> str:
    event = msgspec.json.decode(encoded)
    headline = html.escape(printable(event["summary"].partition("\n")[0]))
    return f"<li><bdi>{headline}</bdi> <small>{event['size']:,} snippets, event {event['id']}</small></li>\n"
