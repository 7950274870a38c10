"""The entries of timelines. Arrow puts them together, so that Python sees windows and never a snippet."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import (
    Ints,
    in_one_piece,
    offsets_of,
    starts_run,
    text_bytes,
    to_arrow,
    to_lists,
    to_numpy,
    to_strings,
    to_table,
)
from event_detection.database import Database
from event_detection.escaping import CONTROLS
from event_detection.publish.layout import RULE, wrap_lines
from event_detection.store.writer import Store


class Window(NamedTuple):
    """A window's events, in UTF-8."""

    start: int
    text: memoryview
    # Each follows a comma.
    objects: memoryview


def render_windows(store: Store, db: Database, start: int, stop: int) -> Iterator[Window]:
    reach = store.manifest.working.reach
    for table in ("timeline", "boxes", "memberships"):
        store.expose(table, start, stop, db)
    store.expose("snippets", start - reach, stop, db)
    entries = db.table("timelines/entries", start=start, stop=stop)
    numbered = to_table(start=entries["start"], event_id=entries["event_id"], entry_no=np.arange(len(entries)))
    listed = db.table("timelines/listed", entries=numbered, start=start, stop=stop, reach=reach)
    sizes = np.bincount(to_numpy(listed["entry_no"]), minlength=len(entries))

    def enumerated(items: pa.Array, separator: str, opening: str, closing: str) -> tuple[pa.Array, ...]:
        """Each entry's items as one text, which is empty if it has none."""
        ends = (to_strings(["", each]).take(to_arrow(sizes.clip(max=1))) for each in (opening, closing))
        return next(ends), pc.binary_join(to_lists(sizes, items), _scalar(separator)), next(ends)

    lines = _blanked(listed["content"], f"\n|{CONTROLS}")
    blocks = _concatenated(_blanked(entries["heading"], CONTROLS), *enumerated(lines, "\n\n", "", "\n\n"), RULE + "\n")
    # As text, since JavaScript would round them.
    ids = enumerated(_texts(listed["snippet_id"]), '","', '"', '"')
    unclosed = pc.utf8_rtrim(_texts(entries["object"]), "}")
    objects = _concatenated(",\n", unclosed, ',"snippet_ids":[', *ids, "]}")

    starts = to_numpy(entries["start"])
    firsts = np.flatnonzero(starts_run(starts))
    texts = _cut(wrap_lines(text_bytes(blocks)).data, blocks, firsts)
    return map(Window, starts[firsts].tolist(), texts, _cut(text_bytes(objects).data, objects, firsts))


def _texts(column: pa.ChunkedArray) -> pa.Array:
    return in_one_piece(column.cast(pa.large_string()))


def _scalar(text: str) -> pa.Scalar:
    return to_strings([text])[0]


def _concatenated(*parts: pa.Array | str) -> pa.Array:
    return pc.binary_join_element_wise(*(_scalar(each) if isinstance(each, str) else each for each in (*parts, "")))


def _blanked(column: pa.ChunkedArray, pattern: str) -> pa.Array:
    """With a space for each match. Replacing is far slower than searching, and few texts need it."""
    texts = _texts(column)
    found = pc.match_substring_regex(texts, pattern)
    return pc.replace_with_mask(texts, found, pc.replace_substring_regex(texts.filter(found), pattern, " "))


def _cut(data: memoryview, texts: pa.Array, firsts: Ints) -> Iterator[memoryview]:
    """The bytes of the texts, cut before each of `firsts`."""
    bounds = offsets_of(to_numpy(pc.binary_length(texts)))[firsts].tolist()
    return map(data.__getitem__, map(slice, bounds, [*bounds[1:], None]))
