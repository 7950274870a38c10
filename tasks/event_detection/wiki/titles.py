"""Reads Wikimedia's lists of page titles, a block at a time."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow.compute as pc

from event_detection.arrays import to_strings
from event_detection.errors import UserError
from event_detection.wiki.dumps import open_text
from event_detection.wiki.phrases import Keys, whole_phrases

BLOCK_CHARACTERS = 16 << 20
# Wikipedia tells namesakes apart in brackets, as in "Mercury_(planet)". Nobody writes those in a post.
QUALIFIER = r"[_ ]\([^()]*\)\s*$"


def read_titles(path: Path) -> Iterator[Keys]:
    with open_text(path) as file:
        first = file.readline(BLOCK_CHARACTERS)
        if "\t" in first.strip() or first.startswith("<"):
            raise UserError(f"{path} is not a list of titles, one a line. Use Wikimedia's all-titles-in-ns0.gz.")
        lines = [] if first.strip().lower() == "page_title" else [first]
        while lines := lines + file.readlines(BLOCK_CHARACTERS):
            titles = pc.replace_substring_regex(to_strings(lines), QUALIFIER, "")
            yield whole_phrases(pc.replace_substring(titles, "_", " "), trim=True)[1]
            lines = []
