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
    text_bounds,
    text_bytes,
    texts_between,
    to_arrow,
    to_lists,
    to_numpy,
    to_scalar,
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


class Listing(NamedTuple):
    entries: pa.Table
    snippets: pa.Table
    # The snippets that the entries list, end to end, and how many each lists.
    rows: Ints
    sizes: Ints
    # The first entry of each window.
    firsts: Ints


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
    entry_nos, ranks = halves(np.sort(pair_keys(to_numpy(joins["entry_no"]), ranks)))
    rows, sizes = to_numpy(order).astype(np.int64).take(ranks), np.bincount(entry_nos, minlength=len(entries))

    starts = to_numpy(entries["start"])
    firsts = np.flatnonzero(starts_run(starts))
    listing = Listing(entries, snippets, rows, sizes, firsts)
    return map(Window, starts[firsts].tolist(), _blocks(listing), _objects(listing))


def _blocks(listing: Listing) -> Iterator[memoryview]:
    """The text is most of a timeline. Gathered a window at a time, it goes into memory that is reused."""
    entries, snippets, rows, sizes, firsts = listing
    heads = _concatenated(_texts(entries["title"]), "\n", in_one_piece(_paragraphs(entries["words"])), "\n\n")
    parts = pa.concat_arrays([*_paragraphs(snippets["content"]).chunks, heads, to_strings(["\n\n", RULE + "\n"])])
    gap, rule = len(parts) - 2, len(parts) - 1
    # Two parts for each line of the listing.
    lines = np.column_stack([rows, np.full(len(rows), gap)]).ravel()
    bounds = 2 * offsets_of(sizes)
    frames = np.column_stack([len(snippets) + np.arange(len(entries)), np.full(len(entries), rule)]).ravel()
    order = np.insert(lines, bounds.repeat(2)[1:-1], frames)
    for of_window in np.split(order, (bounds[firsts] + 2 * firsts)[1:]):
        yield text_bytes(parts.take(to_arrow(of_window))).data


def _objects(listing: Listing) -> Iterator[memoryview]:
    entries, snippets, rows, sizes, firsts = listing
    # As text, since JavaScript would round them.
    ids = pc.binary_join(to_lists(sizes, _texts(snippets["snippet_id"]).take(to_arrow(rows))), to_scalar('","'))
    quote = to_strings(["", '"']).take(to_arrow(sizes.clip(max=1)))
    unclosed = pc.ascii_rtrim(_texts(entries["object"]), "}")
    objects = _concatenated(",\n", unclosed, ',"snippet_ids":[', quote, ids, quote, "]}")
    return (each.data for each in np.split(text_bytes(objects), text_bounds(objects)[firsts[1:]]))


def _texts(column: pa.ChunkedArray) -> pa.Array:
    return in_one_piece(column.cast(pa.large_string()))


def _concatenated(*parts: pa.Array | str) -> pa.Array:
    return pc.binary_join_element_wise(*(to_scalar(each) if isinstance(each, str) else each for each in (*parts, "")))


def _paragraphs(column: pa.ChunkedArray) -> pa.ChunkedArray:
    chunks = column.cast(pa.large_string()).chunks
    return pa.chunked_array([wrap_lines(_without_controls(each)) for each in chunks], pa.large_string())


def _without_controls(texts: pa.Array) -> pa.Array:
    """With a space for each control code. Replacing is far slower than searching, and few texts need it."""
    pattern = f"\n|{CONTROLS}"
    codes = text_bytes(texts)
    # Printable ASCII is most of the text, and need not be searched.
    unusual = np.flatnonzero(codes - ord(" ") > ord("~") - ord(" "))
    found = pc.match_substring_regex(texts_between(unusual.searchsorted(text_bounds(texts)), codes[unusual]), pattern)
    if not found.true_count:
        return texts
    return pc.replace_with_mask(texts, found, pc.replace_substring_regex(texts.filter(found), pattern, " "))
