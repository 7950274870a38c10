"""The entries of timelines. Arrow puts them together, so that Python sees windows and never a snippet."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import (
    Ints,
    halves,
    in_one_piece,
    offsets_of,
    pair_keys,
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
from event_detection.numbering import places_in
from event_detection.publish.layout import RULE, wrap_lines
from event_detection.store.order import time_order
from event_detection.store.writer import Store

# Arrow sorts the keys alone, where DuckDB would carry the long texts along.
ORDER_OF_ENTRIES = [("start", "ascending"), ("new_snippets", "descending"), ("event_id", "ascending")]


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
    entries = db.table("timelines/entries", start=start, stop=stop).combine_chunks().sort_by(ORDER_OF_ENTRIES)
    numbered = to_table(start=entries["start"], event_id=entries["event_id"], entry_no=np.arange(len(entries)))
    joins = db.table("timelines/joins", entries=numbered, start=start, stop=stop)
    snippets = db.table("timelines/texts", joins=joins, start=start - reach, stop=stop)
    order = time_order(snippets)
    ranks = places_in(joins["snippet_id"], in_one_piece(snippets["snippet_id"]).take(order))
    entry_nos, ranks = halves(np.sort(pair_keys(to_numpy(joins["entry_no"]), ranks), kind="stable"))
    rows, sizes = order.take(to_arrow(ranks)), np.bincount(entry_nos, minlength=len(entries))

    def listed(texts: pa.Array, separator: str) -> pa.Array:
        return pc.binary_join(to_lists(sizes, texts.take(rows)), _scalar(separator))

    def if_listed(text: str) -> pa.Array:
        return to_strings(["", text]).take(to_arrow(sizes.clip(max=1)))

    lines, gap = listed(_paragraphs(snippets["content"]), "\n\n"), if_listed("\n\n")
    blocks = _concatenated(
        _texts(entries["title"]), "\n", _paragraphs(entries["words"]), "\n\n", lines, gap, RULE + "\n"
    )
    # As text, since JavaScript would round them.
    ids, quote = listed(_texts(snippets["snippet_id"]), '","'), if_listed('"')
    unclosed = pc.ascii_rtrim(_texts(entries["object"]), "}")
    objects = _concatenated(",\n", unclosed, ',"snippet_ids":[', quote, ids, quote, "]}")

    starts = to_numpy(entries["start"])
    firsts = np.flatnonzero(starts_run(starts))
    return map(Window, starts[firsts].tolist(), _cut(blocks, firsts), _cut(objects, firsts))


def _texts(column: pa.ChunkedArray) -> pa.Array:
    return in_one_piece(column.cast(pa.large_string()))


def _scalar(text: str) -> pa.Scalar:
    return to_strings([text])[0]


def _concatenated(*parts: pa.Array | str) -> pa.Array:
    return pc.binary_join_element_wise(*(_scalar(each) if isinstance(each, str) else each for each in (*parts, "")))


def _paragraphs(column: pa.ChunkedArray) -> pa.Array:
    chunks = column.cast(pa.large_string()).chunks
    return in_one_piece(pa.chunked_array([wrap_lines(_without_controls(each)) for each in chunks], pa.large_string()))


def _without_controls(texts: pa.Array) -> pa.Array:
    """With a space for each control code. Replacing is far slower than searching, and few texts need it."""
    pattern = f"\n|{CONTROLS}"
    found = pc.match_substring_regex(texts, pattern)
    if not found.true_count:
        return texts
    return pc.replace_with_mask(texts, found, pc.replace_substring_regex(texts.filter(found), pattern, " "))


def _cut(texts: pa.Array, firsts: Ints) -> Iterator[memoryview]:
    """The bytes of the texts, cut before each of `firsts`."""
    bounds = offsets_of(to_numpy(pc.binary_length(texts)))[firsts]
    return (each.data for each in np.split(text_bytes(texts), bounds[1:]))
