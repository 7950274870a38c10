"""The places that names could mean, each list in order of prominence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from event_detection.arrays import Floats, Ints, ranges, to_strings
from event_detection.places.gazetteer.keys import keys_of
from event_detection.places.gazetteer.lookup import Gazetteer
from event_detection.places.resolution.sites import Sites
from event_detection.places.resolution.terms import AS_WRITTEN, Term, search_terms

MAX_CANDIDATES = 300
MAX_REGIONS = 6
# A listed name this obscure may well be a known one with an `s`: Californias, Texans.
OBSCURE = 4.5


@dataclass(frozen=True)
class Candidates:
    """`counts` and `doubt` have a value for each name; `place` and `prior` hold their lists end to end."""

    counts: Ints
    # The prior of "none of these".
    doubt: Floats
    place: Ints
    prior: Floats


def find_candidates(names: Sequence[str], gazetteer: Gazetteer) -> Candidates:
    keys = keys_of(to_strings(names))
    firsts, counts = gazetteer.entries(keys.hashes)
    singulars, singular_counts = gazetteer.entries(keys.without_final_s())
    plural = (singular_counts > 0) & (gazetteer.entry_prior[singulars] >= 6) & (gazetteer.entry_prior[firsts] < OBSCURE)
    firsts, counts = np.where(plural, singulars, firsts), np.where(plural, singular_counts, counts)

    unlisted = np.flatnonzero(counts == 0)
    doubt = np.full(len(names), AS_WRITTEN)
    counts = np.minimum(counts, MAX_CANDIDATES)
    entries: list[Ints] = [ranges(firsts, counts)]
    owners = [np.repeat(np.arange(len(names)), counts)]
    for row, (term, found) in _by_search_terms({row: names[row] for row in unlisted.tolist()}, gazetteer).items():
        doubt[row], counts[row] = term.doubt, len(found)
        entries.append(found)
        owners.append(np.full(len(found), row))
    ordered = np.concatenate(entries)[np.argsort(np.concatenate(owners), kind="stable")]
    return Candidates(counts, doubt, gazetteer.entry_place[ordered], gazetteer.entry_prior[ordered].astype(float))


def _by_search_terms(names: dict[int, str], gazetteer: Gazetteer) -> dict[int, tuple[Term, Ints]]:
    """For each name, the first of its search terms that finds anything, and the entries found."""
    terms = [(row, term) for row, name in names.items() for term in search_terms(name)]
    firsts, counts = gazetteer.entries(keys_of(to_strings([term.text for _, term in terms])).hashes)
    region_firsts, region_counts = gazetteer.entries(keys_of(to_strings([term.within for _, term in terms])).hashes)
    found: dict[int, tuple[Term, Ints]] = {}
    for hit in np.flatnonzero(counts):
        row, term = terms[hit]
        if row in found or len(term.text) < 3 or (term.within and not region_counts[hit]):
            continue
        entries = np.arange(firsts[hit], firsts[hit] + counts[hit])
        if term.features:
            codes = gazetteer.feature[gazetteer.entry_place[entries]].to_pylist()
            entries = entries[[code.startswith(term.features) for code in codes]]
        if term.within:
            entries = _inside(entries, region_firsts[hit] + np.arange(min(region_counts[hit], MAX_REGIONS)), gazetteer)
        if len(entries):
            found[row] = term, entries[:MAX_CANDIDATES]
    return found


def _inside(entries: Ints, regions: Ints, gazetteer: Gazetteer) -> Ints:
    sites = Sites(gazetteer.entry_place[np.concatenate([entries, regions])], gazetteer)
    inner, outer = np.indices((len(entries), len(regions)))
    return np.asarray(entries[sites.contain(outer + len(entries), inner).any(axis=1)])
