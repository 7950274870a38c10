"""The places of events. An event's most central snippets are read as one document, and vote."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from event_detection.arrays import Floats, Ints, halves, pair_keys, starts_run, to_arrow, to_numpy
from event_detection.places.gazetteer.lookup import Gazetteer, Kind, open_gazetteer
from event_detection.places.geoparser import find_mentions
from event_detection.places.recognition.mentions import Mentions, Wording
from event_detection.places.resolution.resolve import resolve
from event_detection.settings.places import PlaceSettings

# A snippet's place is named early, and one long text must not cost more than a thousand short ones.
CHARACTERS_READ = 600
# How surely each wording says where something happened.
TRUST = {Wording.NAME: 1.0, Wording.DEMONYM: 0.6, Wording.IN_HASHTAG: 0.9}
# Of two places named as often, the main one is the more exact, or the one that follows `in`.
EXACTNESS = {Kind.AREA: 0.9, Kind.COUNTRY: 1.0, Kind.STATE: 1.4, Kind.COUNTY: 1.5, Kind.TOWN: 1.6, Kind.FEATURE: 1.5}
LOCATIVE_BONUS = 0.5
# The headline is what a reader sees beside the place.
HEADLINE_VOTES = 2
# Surnames and products share their names with villages. So a place of less than this prior is believed less,
# unless a snippet says `in` it or the event has another place in its country.
OBSCURE_PRIOR, UNCORROBORATED = 5.2, 0.6


@dataclass(frozen=True)
class _Votes:
    """One for each place of each event."""

    document: Ints
    place: Ints
    confidence: Floats
    merit: Floats


def locate_events(samples: pa.Table, settings: PlaceSettings) -> pa.Table:
    """A row for each place of each event, the main one first. An event with no sure place has no row."""
    gazetteer = open_gazetteer(settings)
    is_central = to_arrow(to_numpy(samples["rank"]) < settings.snippets)
    central = samples.select(["event", "rank", "content"]).filter(is_central)
    texts = [text[:CHARACTERS_READ] for text in central["content"].to_pylist()]
    events, documents = np.unique(to_numpy(central["event"]), return_inverse=True)
    weights = np.where(to_numpy(central["rank"]) == 0, HEADLINE_VOTES, 1)
    votes = _count_votes(texts, documents, weights, find_mentions(texts, gazetteer, settings), gazetteer)

    rows = np.lexsort((votes.place, -votes.merit, votes.document))
    rows = rows[votes.confidence[rows] >= settings.min_confidence]
    return (
        gazetteer.describe(votes.place[rows])
        .add_column(0, "event", to_arrow(events[votes.document[rows]]))
        .append_column("is_main", to_arrow(starts_run(votes.document[rows])))
        .append_column("confidence", to_arrow(votes.confidence[rows]))
    )


def _count_votes(texts: list[str], documents: Ints, weights: Ints, mentions: Mentions, gazetteer: Gazetteer) -> _Votes:
    place, probability = resolve(texts, documents, mentions, gazetteer)
    belief = probability * mentions.probability * np.array([TRUST[each] for each in Wording])[mentions.wording]
    # A snippet votes once for a place, with its surest mention.
    rows = np.lexsort((-belief, place, mentions.text))
    rows = rows[place[rows] >= 0]
    rows = rows[starts_run(mentions.text[rows]) | starts_run(place[rows])]
    pairs, pair = np.unique(pair_keys(documents[mentions.text[rows]], place[rows]), return_inverse=True)
    document, place = halves(pairs)

    weight = weights[mentions.text[rows]]
    voters, support = np.bincount(pair, weight), np.bincount(pair, weight * belief[rows])
    share = voters / np.bincount(documents, weights)[document]
    emphasis = np.bincount(pair, weight * belief[rows] * (1 + LOCATIVE_BONUS * mentions.locative[rows]))
    _, country, compatriots = np.unique(
        pair_keys(document, gazetteer.country_no[place]), return_inverse=True, return_counts=True
    )
    corroborated = (compatriots[country] > 1) | (np.bincount(pair, mentions.locative[rows]) > 0)
    credit = np.where(corroborated | (gazetteer.prior[place] >= OBSCURE_PRIOR), 1, UNCORROBORATED)
    return _Votes(
        document=document,
        place=place,
        confidence=(credit * support / voters * np.sqrt(share)).round(3),
        merit=emphasis * np.array([EXACTNESS[each] for each in Kind])[gazetteer.kind[place]],
    )
