"""The geoparser as a library: find the places in texts, or rank what a name could mean."""

from collections.abc import Collection, Sequence

import numpy as np
import pyarrow as pa

from event_detection.arrays import offsets_of, to_arrow, to_strings, to_table
from event_detection.places.gazetteer.lookup import Gazetteer, open_gazetteer
from event_detection.places.recognition.classifier import shipped_classifier
from event_detection.places.recognition.mentions import Mentions, Wording, certain_mentions
from event_detection.places.recognition.recognise import recognise
from event_detection.places.recognition.spacy_ner import recognise_with_spacy
from event_detection.places.resolution.candidates import find_candidates
from event_detection.places.resolution.rerank import Usages, rerank
from event_detection.places.resolution.resolve import resolve
from event_detection.settings.places import PlaceSettings

TEXTS_AT_ONCE = 5000
# Below this confidence, places that only share a word with a name are not worth listing.
FAINTEST_MATCH = 0.02


def find_places(
    texts: Sequence[str], settings: PlaceSettings, wordings: Collection[Wording] = (Wording.NAME,)
) -> pa.Table:
    """A row for each mention, in reading order: `text_row`, `start` and `end` in characters, and then its place.

    `name`, `geonameid`, `lat`, `lon`, `country` and `confidence` are null where no place fits.
    Mentions of the other `wordings` are left out, but still serve as context.
    """
    gazetteer = open_gazetteer(settings)
    tables = []
    for first_row in range(0, len(texts) or 1, TEXTS_AT_ONCE):
        batch = texts[first_row : first_row + TEXTS_AT_ONCE]
        mentions = find_mentions(batch, gazetteer, settings)
        table = _resolved(batch, mentions, gazetteer, first_row)
        tables.append(table.filter(to_arrow(np.isin(mentions.wording, list(wordings)))))
    return pa.concat_tables(tables)


def resolve_spans(texts: Sequence[str], spans: Collection[tuple[int, int, int]], settings: PlaceSettings) -> pa.Table:
    """Like `find_places`, for names that are already marked as (text row, start, end)."""
    return _resolved(texts, certain_mentions(sorted(spans)), open_gazetteer(settings))


def rank_names(names: Sequence[str], settings: PlaceSettings, together: bool = False) -> list[pa.Table]:
    """Each name's candidates, best first, with their `confidence`. `together` reads the names as one document."""
    gazetteer = open_gazetteer(settings)
    rows = np.arange(len(names))
    usages = Usages(document=rows * (not together), name=rows, qualifier=np.full(len(names), -1))
    ranking = rerank(usages, find_candidates(names, gazetteer), gazetteer)
    table = gazetteer.describe(ranking.place, confidence=ranking.probability.round(3))
    counts = ranking.counts * (ranking.confidence >= FAINTEST_MATCH)
    return [table.slice(start, count) for start, count in zip(offsets_of(ranking.counts)[:-1], counts, strict=True)]


def find_mentions(texts: Sequence[str], gazetteer: Gazetteer, settings: PlaceSettings) -> Mentions:
    if settings.spacy_model:
        return recognise_with_spacy(texts, settings.spacy_model)
    return recognise(to_strings(texts), gazetteer, shipped_classifier())


def _resolved(texts: Sequence[str], mentions: Mentions, gazetteer: Gazetteer, first_row: int = 0) -> pa.Table:
    place, probability = resolve(texts, np.arange(len(texts)), mentions, gazetteer)
    places = gazetteer.describe(place, confidence=(probability * mentions.probability).round(3))
    columns = {name: places[name] for name in places.column_names}
    return to_table(
        text_row=mentions.text.astype(np.int64) + first_row, start=mentions.start, end=mentions.end, **columns
    )
