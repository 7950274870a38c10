import numpy as np
import pytest

from event_detection.places.gazetteer.lookup import open_gazetteer
from event_detection.places.geoparser import rank_names, resolve_spans
from event_detection.places.resolution.candidates import Candidates
from event_detection.places.resolution.rerank import Usages, rerank

PARIS_FRANCE, PARIS_TEXAS = 2988507, 4717560


def best(names, settings, together=False):
    return [places.to_pylist()[0] if len(places) else None for places in rank_names(names, settings, together)]


@pytest.mark.parametrize(
    ("name", "place", "country"),
    [
        ("Melbourne", "Melbourne", "AU"),
        ("Bristol", "Bristol", "GB"),
        ("Paris, Texas", "Paris", "US"),
        ("london ontario", "London", "CA"),
        ("Bombay", "Mumbai", "IN"),
        ("Calif.", "California", "US"),
        ("Texans", "Texas", "US"),
        ("Deutschland", "Germany", "DE"),
        ("Saint Louis", "St. Louis", "US"),
        ("Rapides Parish", "Rapides Parish", "US"),
        ("the upper Rhine basin", "Rhine River", None),
        ("Minamata Bay", "Minamata", "JP"),
    ],
)
def test_a_name_alone_means_its_best_known_place(settings, name, place, country):
    [found] = best([name], settings)
    assert (found["name"], found["country"]) == (place, country)


@pytest.mark.parametrize("name", ["Xqzzyv", "Dublin Road", "", "..."])
def test_no_answer_is_better_than_a_wrong_one(settings, name):
    assert best([name], settings) == [None]


def test_clusters_overturn_the_order_of_given_candidate_lists(settings):
    """The example of the CLU lab's geoparser, with each list's order as its only prior."""
    gazetteer = open_gazetteer(settings)
    # Towns of the same country or state stand in for the places that the gazetteer lacks.
    lists = [
        ["Toronto, Canada", "Durban"],
        ["Chicago"],
        ["Illinois", "Normal, Illinois", "Dubbo"],
        ["Scarborough, England", "Ossining", "Scarborough, Canada"],
    ]
    ids = [[found["geonameid"] for found in best(each, settings)] for each in lists]
    candidates = Candidates(
        counts=np.array([len(each) for each in ids]),
        doubt=np.zeros(4),
        place=np.searchsorted(gazetteer.geonameid, np.concatenate(ids)),
        prior=np.array([5 - np.log10(rank + 1) for each in ids for rank in range(len(each))]),
    )
    ranking = rerank(Usages(np.zeros(4, int), np.arange(4), np.full(4, -1)), candidates, gazetteer)
    assert gazetteer.geonameid[ranking.winner].tolist() == [ids[0][0], ids[1][0], ids[2][0], ids[3][2]]


def test_names_together_pull_each_other_near(settings):
    names = ["Toronto", "Chicago", "Illinois", "Scarborough"]
    assert [each["country"] for each in best(names, settings)] == ["CA", "US", "US", "GB"]
    assert [each["country"] for each in best(names, settings, together=True)] == ["CA", "US", "US", "CA"]


def test_a_country_named_in_passing_survives(settings):
    found = best(["Houston", "Dallas", "Austin", "Texas", "China", "Italy"], settings, together=True)
    assert [each["country"] for each in found[-2:]] == ["CN", "IT"]


def test_georgia_follows_its_neighbours(settings):
    assert best(["Georgia", "Atlanta"], settings, together=True)[0]["country"] == "US"
    assert best(["Georgia", "Russia"], settings, together=True)[0]["country"] == "GE"


def test_a_qualifier_binds_only_the_name_before_it(find):
    found = find("She moved from Paris, Texas to Paris, France")
    assert [each["geonameid"] for each in found[::2]] == [PARIS_TEXAS, PARIS_FRANCE]


def test_a_name_keeps_its_meaning_through_a_text(find):
    found = find("A fire in Paris, Texas has spread. Schools in Paris are shut.")
    assert [each["geonameid"] for each in found[::2]] == [PARIS_TEXAS, PARIS_TEXAS]


def test_a_list_of_countries_is_no_address(settings):
    found = resolve_spans(["China, Mexico"], [(0, 0, 5), (0, 7, 13)], settings)
    assert found["country"].to_pylist() == ["CN", "MX"]
