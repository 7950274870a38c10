"""From mentions in texts to places."""

import re
from collections.abc import Sequence

import numpy as np

from event_detection.arrays import Floats, Ints
from event_detection.places.gazetteer.lookup import Gazetteer
from event_detection.places.recognition.mentions import Mentions
from event_detection.places.resolution.candidates import find_candidates
from event_detection.places.resolution.rerank import Usages, rerank

# What may stand between a place and the region that it lies in.
BEFORE_QUALIFIER = re.compile(r"\s?[,(]?\s?#?")


def resolve(texts: Sequence[str], documents: Ints, mentions: Mentions, gazetteer: Gazetteer) -> tuple[Ints, Floats]:
    """Each mention's place, or -1, and its probability. Texts with the same document number are read together."""
    spans = list(zip(mentions.text.tolist(), mentions.start.tolist(), mentions.end.tolist(), strict=True))
    numbers: dict[str, int] = {}
    names = [numbers.setdefault(texts[row][start:end].lower(), len(numbers)) for row, start, end in spans]
    qualified = np.zeros(len(spans), bool)
    for each in np.flatnonzero((np.diff(mentions.text) == 0) & (mentions.start[1:] - mentions.end[:-1] <= 3)):
        row, _, end = spans[each]
        qualified[each] = bool(BEFORE_QUALIFIER.fullmatch(texts[row], end, spans[each + 1][1]))
    usages, usage_of = _usages(documents[mentions.text], np.array(names, np.int64), qualified)
    ranking = rerank(usages, find_candidates(list(numbers), gazetteer), gazetteer)
    return ranking.winner[usage_of], ranking.confidence[usage_of]


def _usages(document: Ints, name: Ints, qualified: Ints) -> tuple[Usages, Ints]:
    """A document means one place by one name, unless it writes both `Paris, Texas` and `Paris, France`."""
    identities = zip(document.tolist(), name.tolist(), np.where(qualified, np.roll(name, -1), -1).tolist(), strict=True)
    numbers: dict[tuple[int, int, int], int] = {}
    usage_of = np.array([numbers.setdefault(identity, len(numbers)) for identity in identities], np.int64)
    _, firsts = np.unique(usage_of, return_index=True)
    qualifier = np.where(qualified, np.roll(usage_of, -1), -1)
    return Usages(document[firsts], name[firsts], qualifier[firsts]), usage_of
