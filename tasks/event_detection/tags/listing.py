"""A model's rules, filtered and sorted for reading."""

from collections.abc import Sequence
from typing import Literal

import pyarrow as pa

from event_detection.arrays import to_strings, to_table
from event_detection.database import connect
from event_detection.tags.labels import tag_key
from event_detection.tags.model import TagModel
from event_detection.tags.wording import Wording

Measure = Literal["strength", "support", "confidence", "lift", "leverage", "conviction"]


def list_rules(
    model: TagModel,
    *,
    tags: Sequence[str] = (),
    words: Sequence[str] = (),
    min_words: int = 1,
    min_count: int = 1,
    min_support: float = 0,
    min_confidence: float = 0,
    min_lift: float = 0,
    sort: Measure = "strength",
) -> pa.Table:
    """The rules for any of `tags` that hold all of `words`, in whatever inflection."""
    terms = Wording(to_strings(words)).stems or words
    with connect() as db:
        return db.table(
            "tags/listing",
            rules=model.rules,
            wanted_tags=to_table(tag=to_strings([tag_key(tag) for tag in tags])),
            wanted_terms=to_table(term=to_strings(terms)),
            min_words=min_words,
            min_count=min_count,
            min_support=min_support,
            min_confidence=min_confidence,
            min_lift=min_lift,
            sort=sort,
        )
