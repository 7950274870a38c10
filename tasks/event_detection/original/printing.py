"""What `apollo detect` prints."""

import textwrap

from event_detection.escaping import printable
from event_detection.original.timeline import Window
from event_detection.publish.layout import RULE, WIDTH, window_header


def format_window(window: Window) -> str:
    start, end, events = window
    lines = [window_header(str(start), str(end))]
    for word_pairs, boxes in events:
        snippets = sorted(
            dict.fromkeys(each for box in boxes for each in box.snippets), key=lambda each: each.timestamp
        )
        paragraphs = [str(word_pairs), *(snippet.content for snippet in snippets)]
        lines += [textwrap.fill(paragraph, WIDTH) + "\n\n" for paragraph in paragraphs]
        lines.append(RULE + "\n")
    return printable("".join(lines))
