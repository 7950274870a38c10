"""Scores each candidate by its prominence, and by how well it fits the other names of its document.

Candidates cluster by country and by state, as in the CLU lab's geoparser. There, the biggest cluster wins outright and
small ones are dropped. Here a cluster only multiplies a candidate's odds, so a country named in passing survives.
"""

from dataclasses import dataclass

import numpy as np

from event_detection.arrays import Floats, Ints, offsets_of, ranges
from event_detection.places.gazetteer.lookup import Gazetteer, Kind
from event_detection.places.resolution.candidates import Candidates
from event_detection.places.resolution.sites import Sites

# By how much another name's place multiplies a candidate's odds.
SAME_COUNTRY = 40.0
# So many names have a candidate in the United States that sharing that country says less.
BOTH_IN_THE_US = 10.0
SAME_STATE = 300.0
SAME_COUNTY = 3e4
NEARBY, NEARBY_KM = 600.0, 100.0
BOTH_COUNTRIES = 10.0
SAME_NAME_AND_PLACE = 2e4
# In `Paris, Texas`, for the town and for the state; and for a town in `Washington, Oregon`, which is mostly a list.
QUALIFIED, QUALIFYING, QUALIFIED_BY_A_PEER = 1e6, 1e3, 30.0

ROUNDS = 3
# These bound the work for each name, so that time grows in step with a document's length.
NEIGHBOURS, VOTERS, FAINTEST_VOTE = 15, 12, 0.01
# A city and the district named after it are the same answer.
SAME_SPOT_KM = 50.0


@dataclass(frozen=True)
class Usages:
    """The distinct uses of names in documents, in reading order. Each is resolved to one place."""

    document: Ints
    name: Ints
    # The usage that follows after a comma, or -1.
    qualifier: Ints


@dataclass(frozen=True)
class Ranking:
    # The candidates of all usages, end to end, each usage's best first.
    counts: Ints
    place: Ints
    probability: Floats
    # For each usage: its place, or -1 if it likelier means none of them, and how surely it means that spot.
    winner: Ints
    confidence: Floats


def rerank(usages: Usages, candidates: Candidates, gazetteer: Gazetteer) -> Ranking:
    counts = candidates.counts[usages.name]
    rows = ranges(offsets_of(candidates.counts)[usages.name], counts)
    usage = np.repeat(np.arange(len(counts)), counts)
    place, starts = candidates.place[rows], offsets_of(counts)[:-1]
    sites = Sites(place, gazetteer)
    odds = own_odds = 10 ** candidates.prior[rows] * _qualification(usages, usage, starts, counts, sites)
    doubt = 10 ** candidates.doubt[usages.name]

    def probabilities() -> Floats:
        return np.asarray(odds / (np.bincount(usage, odds, len(counts)) + doubt)[usage])

    listener, speaker = _neighbours(usages, usage)
    voters = np.minimum(counts, VOTERS)[speaker]
    listener, seats = np.repeat(listener, voters), ranges(starts[speaker], voters)
    for _ in range(ROUNDS):
        probability, voter = probabilities(), np.lexsort((-odds, usage))[seats]
        heard = probability[voter] > FAINTEST_VOTE
        own, other = listener[heard], voter[heard]
        same_name = usages.name[usage[own]] == usages.name[usage[other]]
        fit = np.where(same_name, (place[own] == place[other]) * SAME_NAME_AND_PLACE, _affinity(sites, own, other))
        odds = own_odds * (1 + np.bincount(own, fit * probability[other], len(odds)))

    probability, order = probabilities(), np.lexsort((-odds, usage))
    each, best = np.arange(len(usage)), order[starts[usage]]
    agrees = (sites.kilometres(each, best) < SAME_SPOT_KM) | sites.contain(each, best)
    winner = np.full(len(counts), -1)
    winner[usage] = np.where(odds[best] > doubt[usage], place[best], -1)
    confidence = np.bincount(usage, probability * agrees, len(counts)).astype(float)
    return Ranking(counts, place[order], probability[order], winner, confidence)


def _affinity(sites: Sites, own: Ints, other: Ints) -> Floats:
    kinds = np.array([sites.kind[own], sites.kind[other]])
    return np.asarray(
        sites.share(Kind.COUNTRY, own, other) * np.where(sites.in_us[own], BOTH_IN_THE_US, SAME_COUNTRY)
        + sites.share(Kind.STATE, own, other) * SAME_STATE
        + sites.share(Kind.COUNTY, own, other) * SAME_COUNTY
        + (kinds.min(axis=0) >= Kind.COUNTY) * NEARBY / (1 + (sites.kilometres(own, other) / NEARBY_KM) ** 3)
        + (kinds.max(axis=0) <= Kind.COUNTRY) * BOTH_COUNTRIES
    )


def _qualification(usages: Usages, usage: Ints, starts: Ints, counts: Ints, sites: Sites) -> Floats:
    """A factor for the candidates that make `Paris, Texas` a town and what holds it. `China, Mexico` is a list."""
    inner = np.flatnonzero(usages.qualifier[usage] >= 0)
    qualifier = usages.qualifier[usage[inner]]
    outer_counts = np.minimum(counts[qualifier], VOTERS)
    inner, outer = np.repeat(inner, outer_counts), ranges(starts[qualifier], outer_counts)
    first_kind, second_kind = sites.kind[starts[usage[inner]]], sites.kind[starts[usage[outer]]]
    holds = sites.contain(outer, inner) & (np.maximum(first_kind, second_kind) > Kind.COUNTRY)
    factors = np.ones(len(usage))
    factors[outer[holds]] = QUALIFYING
    factors[inner[holds]] = np.where((first_kind == second_kind)[holds], QUALIFIED_BY_A_PEER, QUALIFIED)
    return factors


def _neighbours(usages: Usages, usage: Ints) -> tuple[Ints, Ints]:
    """Each candidate, paired with the usages around its own in the same document."""
    position = np.arange(len(usages.document))
    low = np.maximum(np.searchsorted(usages.document, usages.document), position - NEIGHBOURS)[usage]
    high = np.minimum(np.searchsorted(usages.document, usages.document, "right"), position + NEIGHBOURS + 1)[usage]
    candidate, neighbour = np.repeat(np.arange(len(usage)), high - low), ranges(low, high - low)
    others = neighbour != usage[candidate]
    return candidate[others], neighbour[others]
