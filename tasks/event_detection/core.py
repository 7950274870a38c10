"""`Box` and `event_detect`, under the names that the original Apollo library gave them."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from event_detection.corpus import Snippet
from event_detection.database import connect
from event_detection.errors import UserError
from event_detection.original.timeline import Box, Window, box_timeline
from event_detection.settings.load import load_settings

__all__ = ["Box", "event_detect"]


def event_detect(
    stop_words: Iterable[str],
    input_strs: Iterable[dict[str, Any]],
    window_size: float,
    significance_threshold: int,
    box_keepalive_time: int | timedelta,
    similarity_threshold: float,
    token_regex: str | None,
    min_word_len: int,
) -> list[Window]:
    """`[(window_start, window_end, [(word_pairs, boxes), ...]), ...]` for dicts with `content` and `timestamp`.

    `window_size` is in hours. `box_keepalive_time` is a number of windows, or a length of time.
    """
    window = load_settings(window=f"{window_size}h").window
    if isinstance(box_keepalive_time, timedelta):
        box_keepalive_time //= timedelta(hours=window_size)
    pairs = {
        "significance_threshold": significance_threshold,
        "box_keepalive_time": box_keepalive_time,
        "similarity_threshold": similarity_threshold,
        "min_word_length": min_word_len,
    } | ({} if token_regex is None else {"regex_pattern": token_regex})
    snippets = [_snippet(number, record) for number, record in enumerate(input_strs, 1)]
    with connect() as db:
        return list(box_timeline(db, snippets, load_settings(window=window, pairs=pairs), frozenset(stop_words)))


def _snippet(number: int, record: dict[str, Any]) -> Snippet:
    try:
        snippet = Snippet(record)
        if isinstance(snippet.content, str) and snippet.time:
            return snippet
    except (KeyError, TypeError, ValueError, OverflowError):
        pass
    raise UserError(f"Record {number} needs a text as `content` and UNIX seconds as `timestamp`.")
