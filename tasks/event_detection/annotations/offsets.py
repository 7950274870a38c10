"""Ties the offsets of entities to their text."""

import re
import unicodedata
from bisect import bisect_left

from event_detection.annotations.document import Document, Entity, text_at

# Characters that brat counts, but that Windows editors and git add and remove unseen.
UNSEEN = re.compile("^\ufeff|\r(?=\n)")
# Emoji and other characters that JavaScript and Java count as two.
ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def attach_text(document: Document, text: str | None) -> None:
    """Set the text, and make each entity quote it. What an entity quoted before is the check on its offsets."""
    doubtful = [each for each in document.entities if not is_sound(each, text)]
    if doubtful and text and (plain := UNSEEN.sub("", text)) != text:
        # The text may have been saved on Windows after it was annotated.
        others = [each for each in document.entities if not is_sound(each, plain)]
        if len(others) < len(doubtful):
            text, doubtful = plain, others
    document.text = text
    for entity in doubtful:
        check_offsets(document, entity)


def is_sound(entity: Entity, text: str | None) -> bool:
    for start, end in entity.spans:
        if start > end or (text is not None and end > len(text)):
            return False
    return text is None or text_at(text, entity.spans) == entity.text


def check_offsets(document: Document, entity: Entity) -> None:
    text = document.text
    if text is None or any(start > end for start, end in entity.spans):
        document.report(entity.line, f"{entity.id} ends before it starts")
        return
    if any(end > len(text) for _, end in entity.spans):
        document.report(entity.line, f"{entity.id} ends past the text, which has {len(text)} characters")
        return
    quote, entity.text = entity.text, text_at(text, entity.spans)
    quoted, found = ("".join(unicodedata.normalize("NFC", each).split()) for each in (quote, entity.text))
    if quoted and quoted != found:
        # A quote that only runs on, or stops short, still shows that the span starts in the right place.
        anchored = bool(entity.text[:1].strip()) and (quoted.startswith(found) or found.startswith(quoted))
        message = f"{entity.id} quotes {quote[:100]!r}, but its offsets hold {entity.text[:100]!r}"
        if not anchored and ASTRAL.search(text, 0, entity.spans[0][0]):
            message += " (an emoji must count as one character)"
        document.report(entity.line, message, fatal=not anchored)


def drop_unseen(document: Document) -> None:
    """Rewrite the text and its offsets as if the file had been saved with line feeds and no byte-order mark."""
    if document.text is None:
        return
    dropped = [match.start() for match in UNSEEN.finditer(document.text)]
    document.text = UNSEEN.sub("", document.text)
    for entity in document.entities:
        entity.spans = tuple((a - bisect_left(dropped, a), b - bisect_left(dropped, b)) for a, b in entity.spans)
        entity.text = text_at(document.text, entity.spans)
