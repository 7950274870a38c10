"""Finds the brackets and commas of JSON without parsing it.

No parser at hand both streams an array and carries on after a bad record, so records are first cut apart here.
"""

from dataclasses import dataclass

import numpy as np

from event_detection.arrays import Bools, Ints

QUOTE, BACKSLASH, COMMA, LINE_FEED, OPEN_LIST, OPEN_OBJECT, CLOSE_LIST, CLOSE_OBJECT = b'"\\,\n[{]}'
# Setting this bit turns square brackets into curly ones.
CURLY = 0x20
STRETCH_BYTES = 1 << 18


@dataclass(frozen=True)
class Structure:
    """One entry for each bracket and comma outside strings."""

    places: Ints
    marks: Ints
    # 1 for an opening bracket, -1 for a closing one, 0 for a comma.
    steps: Ints
    # How many brackets are open after it.
    depths: Ints
    # Where a line first ends inside a string. From there on, strings cannot be told from the rest.
    unclosed_string: int | None


def find_structure(data: bytes | bytearray, depth: int = 0) -> Structure:
    """`data` starts outside any string, within `depth` brackets."""
    codes = np.frombuffer(data, np.uint8)
    places = _places_of_marks(codes)
    marks = codes.take(places)
    if len(unclosed := places[marks == LINE_FEED]):
        places, marks = places[marks != LINE_FEED], marks[marks != LINE_FEED]
    steps = ((marks | CURLY) == OPEN_OBJECT).astype(np.int8) - ((marks | CURLY) == CLOSE_OBJECT)
    depths = np.cumsum(steps, dtype=np.int32)
    depths += depth
    return Structure(places, marks, steps, depths, int(unclosed[0]) if len(unclosed) else None)


def _places_of_marks(codes: Ints) -> Ints:
    """Of brackets and commas outside strings, and line ends inside. Short stretches keep the work in cache."""
    found = [np.zeros(0, np.intp)]
    start, starts_in_string = 0, False
    while start < len(codes):
        stretch = codes[start : start + STRETCH_BYTES]
        curly = stretch | CURLY
        is_mark = (curly == OPEN_OBJECT) | (curly == CLOSE_OBJECT) | (stretch == COMMA)
        is_quote, is_line_end, escaped = stretch == QUOTE, stretch == LINE_FEED, _escaped(stretch)
        for each in (is_mark, is_quote, is_line_end):
            each[escaped[escaped < len(stretch)]] = False
        is_quote[0] ^= starts_in_string
        in_string = _is_odd_so_far(is_quote)
        found.append(np.flatnonzero((is_mark & ~in_string) | (is_line_end & in_string)) + start)
        start, starts_in_string = start + len(stretch) + (len(stretch) in escaped[-1:]), in_string[-1]
    return np.concatenate(found)


def _is_odd_so_far(flags: Bools) -> Bools:
    """`np.logical_xor.accumulate`, on 64 flags at a time (Langdale and Lemire, 2019)."""
    packed = np.packbits(flags, bitorder="little")
    words = np.append(packed, np.zeros(-len(packed) % 8, np.uint8)).view("<u8")
    for shift in (1, 2, 4, 8, 16, 32):
        words ^= words << shift
    words[1:] ^= -np.bitwise_xor.accumulate(words[:-1] >> 63)
    return np.unpackbits(words.view(np.uint8), count=len(flags), bitorder="little").view(bool)


def _escaped(codes: Ints) -> Ints:
    """The places after the first, third and so on of each run of backslashes."""
    backslashes: Ints = np.flatnonzero(codes == BACKSLASH)
    if not len(backslashes):
        return backslashes
    run_starts = np.maximum.accumulate(np.where(np.diff(backslashes, prepend=-2) > 1, backslashes, 0))
    escaped: Ints = backslashes[(backslashes - run_starts) % 2 == 0] + 1
    return escaped
