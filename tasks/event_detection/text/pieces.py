"""Texts cut into pieces. The pieces are numbered, so that a rule need see each only once."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import (
    Bools,
    Ints,
    in_one_piece,
    offsets_of,
    text_bounds,
    text_bytes,
    texts_between,
    to_arrow,
    to_lists,
    to_numpy,
    to_scalar,
    to_strings,
)

# Few enough that their bytes stay in the processor's cache.
TEXTS_AT_ONCE = 8192
# A key is a piece padded with spaces, xor SPACES, so that a mask does the padding.
KEY_BYTES = 8
SPACES = np.uint64(int.from_bytes(b" " * KEY_BYTES))
# By the length of a piece with its white space. All longer pieces get the key of nothing.
KEY_MASKS = np.array([0, *((1 << 8 * length) - 1 for length in range(KEY_BYTES + 1)), 0], np.uint64)
# Follows the last text, so that its last piece ends in a space too, and a whole key can be read there.
PADDING = to_strings(["\0" * KEY_BYTES])


@dataclass(frozen=True)
class Pieces:
    spellings: pa.Array
    # Every piece of every text, as its place in `spellings`.
    ids: pa.Array
    # Where each text starts among them, and where the last one ends.
    bounds: Ints


def listed_pieces(piece_lists: pa.Array | pa.ChunkedArray) -> Pieces:
    """Of texts that are already cut, each into a list."""
    encoded = pc.dictionary_encode(in_one_piece(pc.list_flatten(piece_lists)))
    return Pieces(encoded.dictionary, encoded.indices, offsets_of(to_numpy(pc.list_value_length(piece_lists))))


def spaced_pieces(texts: pa.Array | pa.ChunkedArray, *, ascii_lower: bool = False, longer_than: int = 0) -> Pieces:
    """What stands between ASCII white space, if it has more bytes than `longer_than`.

    Most pieces fit into a number, which is twice as quick to look up.
    """
    stretches = (texts[start : start + TEXTS_AT_ONCE] for start in range(0, len(texts) or 1, TEXTS_AT_ONCE))
    keyed = (_keyed(pc.ascii_lower(each) if ascii_lower else each, longer_than) for each in stretches)
    counts, keys, is_long, long_pieces = zip(*keyed, strict=True)
    short, long = (in_one_piece(pc.dictionary_encode(pa.chunked_array(each))) for each in (keys, long_pieces))
    ids = to_numpy(short.indices).copy()
    ids[np.flatnonzero(np.concatenate(is_long))] = len(short.dictionary) + to_numpy(long.indices)
    padded = (to_numpy(short.dictionary) ^ SPACES).astype("<u8")
    spellings = pa.concat_arrays([texts_between(np.arange(len(padded) + 1) * KEY_BYTES, padded), long.dictionary])
    return Pieces(pc.ascii_rtrim_whitespace(spellings), to_arrow(ids), offsets_of(np.concatenate(counts)))


def _keyed(texts: pa.Array | pa.ChunkedArray, longer_than: int) -> tuple[Ints, pa.Array, Bools, pa.Array]:
    """How many pieces each text has, a key for each piece, which pieces are too long for theirs, and those pieces."""
    texts = pa.concat_arrays([in_one_piece(texts.cast(pa.large_string())), PADDING])
    codes = text_bytes(pc.binary_join(to_lists(np.array([len(texts)]), texts), to_scalar(" ")))
    # Each piece keeps the white space that ends it, so that they lie end to end.
    cuts = np.flatnonzero(np.append(True, (codes == ord(" ")) | (codes - ord("\t") <= ord("\r") - ord("\t"))))
    lengths = np.diff(cuts)
    kept = np.flatnonzero(lengths > longer_than + 1)
    starts, lengths = cuts.take(kept), lengths.take(kept)
    keys = np.ndarray(len(codes) - KEY_BYTES + 1, "<u8", codes, strides=1)[starts] ^ SPACES
    keys &= KEY_MASKS.take(lengths, mode="clip")
    is_long = lengths > KEY_BYTES + 1
    counts = np.diff(starts.searchsorted(text_bounds(texts)[:-1] + np.arange(len(texts))))
    return counts, to_arrow(keys), is_long, texts_between(cuts, codes).take(to_arrow(kept.compress(is_long)))
