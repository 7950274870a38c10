"""The tags that texts come with: those of their tags field, or else their hashtags."""

import re
import unicodedata
from collections.abc import Container, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import Bools, in_one_piece, text_bounds, text_bytes, to_arrow, to_lists, to_numpy
from event_detection.text.terms import ACCENTS, INDIC, THAI_AND_NEIGHBOURS
from event_detection.text.tokens import Tokens, tokenise_pieces

# Not the "#" of a link, of "&#39;" or of "C#", not "#1", and not a hashtag that a repost cut short.
HASHTAG = re.compile(rf"(?<![A-Za-z0-9&/=])#(?![\d_]+\b)([\w{ACCENTS}{INDIC}{THAI_AND_NEIGHBOURS}]++)(?!…)")
# Leads a piece of text, to tell it from an entry of the tags field.
FROM_TEXT = "\x00"


def tag_key(tag: str) -> str:
    """Tags are the same whatever their case."""
    return unicodedata.normalize("NFC", tag.strip().removeprefix("#").lower())


def read_labels(texts: pa.Table) -> Tokens:
    """Each row's tags as the words of a `Tokens`, from the columns `content` and `tags`."""
    fields = in_one_piece(texts["tags"]).cast(pa.large_list(pa.large_string()))
    field_rows = to_numpy(pc.list_parent_indices(fields))
    searched = has_hash(texts["content"])
    searched[field_rows] = False
    pieces = pc.utf8_split_whitespace(in_one_piece(texts["content"]).filter(to_arrow(searched)))
    marked = has_hash(pieces.flatten())
    piece_rows = np.flatnonzero(searched)[to_numpy(pc.list_parent_indices(pieces))[marked]]
    hashtags = pc.utf8_replace_slice(pieces.flatten().filter(to_arrow(marked)), 0, 0, FROM_TEXT)

    rows = np.concatenate([field_rows, piece_rows])
    entries = pa.concat_arrays([fields.flatten(), hashtags.cast(pa.large_string())])
    in_order = entries.take(to_arrow(np.argsort(rows, kind="stable")))
    return tokenise_pieces(to_lists(np.bincount(rows, minlength=len(texts)), in_order), tags_in)


def tags_in(entry: str) -> Sequence[str]:
    if entry.startswith(FROM_TEXT):
        return () if "://" in entry else [tag_key(tag) for tag in HASHTAG.findall(entry)]
    return (key,) if (key := tag_key(entry)) else ()


def has_hash(texts: pa.Array | pa.ChunkedArray) -> Bools:
    """One search through all the bytes is several times quicker than one for each text."""
    texts = in_one_piece(texts)
    ends = text_bounds(texts)[1:]
    found = np.zeros(len(texts), bool)
    found[ends.searchsorted(np.flatnonzero(text_bytes(texts) == ord("#")), side="right")] = True
    return found


def may_have_tags(texts: pa.Table) -> Bools:
    """As `sql/store/tagged_snippets.sql` asks it of stored snippets."""
    found = has_hash(texts["content"])
    found[to_numpy(pc.list_parent_indices(in_one_piece(texts["tags"])))] = True
    return found


def spellings(labels: Tokens) -> list[str]:
    """Each tag as its field most often spells it. Hashtags stay in lower case."""
    names = {tag: tag for tag in labels.vocabulary.to_pylist()}
    uses = np.bincount(labels.piece_ids, minlength=len(labels.pieces)).tolist()
    for _, entry in sorted(zip(uses, labels.pieces.to_pylist(), strict=True)):
        if tag_key(entry) in names:
            names[tag_key(entry)] = entry.strip().removeprefix("#")
    return list(names.values())


def without_hashtags(piece: str, tags: Container[str]) -> str:
    """A rule from a hashtag to itself would teach nothing."""
    if "#" not in piece:
        return piece
    return HASHTAG.sub(lambda match: " " if tag_key(match[1]) in tags else match[0], piece)
