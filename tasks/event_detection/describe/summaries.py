"""Headlines and summaries, for every detector, from a bounded sample of each event."""

import html
import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import Floats, pair_keys, ranks_in_runs, to_arrow, to_numpy, to_strings, to_table
from event_detection.describe.lexrank import centrality, distinct_best, term_vectors
from event_detection.text.reading import term_tokens
from event_detection.text.tokens import Tokens

SUMMARY_SNIPPETS = 3
MAX_WORDS = 100
ENOUGH_TERMS = 5
MAX_CHARACTERS = 280
# A post that the platform cut short reads badly, so a whole one goes first unless it is far less central.
CUT_SHORT = r"(…|\.\.\.)\s*(https?://\S*\s*)*$"
CUT_SHORT_PENALTY = 0.6

REPOST_MARK = re.compile(r"^(?:\W*RT @\w+:?\s*)+")
ADDRESSEES = re.compile(r"^(?:@\w+ ){2,}")
# Hashtags after the last full stop (others may end the sentence), or what introduced a link or an account.
TRAILER = re.compile(r"(?:(?<=[.!?…])(?: #\w+)+| via(?: @\w+)?| ?[:|-])$")
LINK = re.compile(r"https?://\S*|\bhtt?p?s?:?/?…")


def rank_samples(samples: pa.Table) -> tuple[pa.Table, pa.Table]:
    """The samples by event and `rank`, best first and without copies, with their `terms`; and summaries' `line`s."""
    _, events = np.unique(to_numpy(samples["event"]), return_inverse=True)
    tokens = term_tokens(samples["content"]).first(MAX_WORDS)
    vectors = term_vectors(events, *tokens.sets())
    # Rounded, so that copies tie and the earliest leads.
    weights = np.round(centrality(vectors) * _readability(samples["content"], tokens), 6)
    order = np.lexsort((-weights, events))
    places = distinct_best(events, vectors, order, SUMMARY_SNIPPETS)

    order = order[np.argsort((events * (SUMMARY_SNIPPETS + 1) + places)[order], kind="stable")]
    texts = to_numpy(pc.dictionary_encode(samples["content"].combine_chunks()).indices)
    _, firsts = np.unique(pair_keys(events, texts)[order], return_index=True)
    order = order[np.sort(firsts)]
    ranks = ranks_in_runs(events[order])
    ranked = samples.append_column("terms", tokens.lists()).take(to_arrow(order)).append_column("rank", to_arrow(ranks))
    chosen = ranked.select(["event", "rank", "content"]).filter(to_arrow(places[order] < SUMMARY_SNIPPETS))
    lines = to_strings([as_line(content) for content in chosen["content"].to_pylist()])
    return ranked, to_table(event=chosen["event"], rank=chosen["rank"], line=lines)


def _readability(texts: pa.ChunkedArray, tokens: Tokens) -> Floats:
    """From 0 to 1. A post that is central only by its hashtags, or has few words besides, tells the reader little."""
    is_prose = (to_numpy(pc.find_substring(tokens.pieces, "#")) != 0)[tokens.piece_ids]
    prose, terms = (np.bincount(tokens.text_rows, each, len(texts)) for each in (is_prose, None))
    cut_short = to_numpy(pc.match_substring_regex(texts, CUT_SHORT).cast(pa.int8()))
    substance: Floats = np.sqrt(prose / terms.clip(1)) * (prose / ENOUGH_TERMS).clip(max=1)
    return np.where(cut_short, CUT_SHORT_PENALTY * substance, substance)


def as_line(content: str) -> str:
    """A snippet as one line of prose, without links or the mark of a repost."""
    text = content[: 4 * MAX_CHARACTERS]
    text = LINK.sub("", text) if "htt" in text or "…" in text else text
    text = REPOST_MARK.sub("", text) if "RT @" in text else text
    text = " ".join(html.unescape(text).split())
    if "#" in text or "@" in text or text.endswith((" via", ":", "-", "|")):
        trimmed = TRAILER.sub("", ADDRESSEES.sub("", text))
        text = trimmed if trimmed.count(" ") >= 2 else text
    line = text or " ".join(content.split())
    return line if len(line) <= MAX_CHARACTERS else line[: MAX_CHARACTERS - 1] + "…"
