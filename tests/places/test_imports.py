import subprocess
import zipfile

import pytest

from benchmarks.timing import APOLLO
from event_detection.errors import UserError
from event_detection.places.gazetteer.dumps import import_dump
from event_detection.places.geoparser import rank_names
from event_detection.places.version import gazetteer_version
from event_detection.settings.places import PlaceSettings


def record(geonameid, name, lat, lon, feature, country, alternates="", population=0):
    fields = [geonameid, name, name, alternates, lat, lon, *feature.split("."), country, "", "01", "", "", ""]
    return "\t".join(map(str, [*fields, population, "", 0, "UTC", "2024-01-01"])) + "\n"


DUMP = (
    record(900000001, "Thur", 47.6, 8.6, "H.STM", "CH")
    + record(900000002, "Minamata", 32.19, 130.37, "H.BAY", "JP")
    + record(900000003, "Danube River", 45.3, 29.7, "H.STM", "RO")
    + record(900000004, 'Quorrel "Old"', 10, 10, "P.PPL", "NA", "Quorel Old,Zanzibrook", 900)
    + record(900000005, "Vantrill", 1, 1, "P.PPL", "GH")
    + record(3041565, "Principality of Andorra", 42.55, 1.58, "A.PCLI", "AD")
)


@pytest.fixture
def own(tmp_path):
    return PlaceSettings(imports_dir=str(tmp_path / "imports"))


@pytest.fixture(scope="module")
def imported(tmp_path_factory, apollo):
    """Imports whose cache was partly cleaned, and then built again by two processes at once."""
    folder = tmp_path_factory.mktemp("imported")
    config = folder / "config.toml"
    config.write_text('[places]\ncache_dir = "cache"\nimports_dir = "imports"\n')
    with zipfile.ZipFile(folder / "XX.zip", "w") as archive:
        archive.writestr("readme.txt", "About the dump")
        archive.writestr("XX.txt", DUMP)
    (folder / "later.txt").write_text(record(900000005, "Vantrill", 2, 2, "P.PPL", "GH"))
    (folder / "admin1CodesASCII.txt").write_text("AD.05\tOrdino\tOrdino\t3039676\n")
    dumps = [folder / name for name in ("XX.zip", "later.txt", "admin1CodesASCII.txt")]
    assert "XX.zip: 6 places" in apollo("places", "import", *dumps, "--config", config).stderr

    for path in (folder / "cache").glob("*/names.*"):
        path.unlink()
    command = [APOLLO, "places", "rank", "Vantrill", "--config", config]
    rivals = [subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) for _ in range(2)]
    outputs = [rival.communicate() for rival in rivals]
    return PlaceSettings(cache_dir=str(folder / "cache"), imports_dir=str(folder / "imports")), outputs


def test_imports_outlive_the_cache_and_one_process_builds_it(imported):
    _, outputs = imported
    assert [printed for printed, _ in outputs] == ["Vantrill\nVantrill: 900000005\n"] * 2
    assert sum("Building" in messages for _, messages in outputs) == 1


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("upper Thur River basin", {"geonameid": 900000001}),
        ("Minamata Bay", {"geonameid": 900000002}),
        ("Minamata", {"geonameid": 1857208}),
        ("Danube", {"geonameid": 900000003}),
        ("Quorel Old", {"name": 'Quorrel "Old"', "country": "NA"}),
        ("Vantrill", {"lat": 2}),
        ("Andorra", {"name": "Andorra", "lon": 1.58}),
    ],
)
def test_imported_places_are_ranked(imported, name, expected):
    [places] = rank_names([name], imported[0])
    assert expected.items() <= places.to_pylist()[0].items()


def test_an_alternate_name_too_far_from_the_main_one_is_dropped(imported):
    assert len(rank_names(["Zanzibrook"], imported[0])[0]) == 0


def test_the_version_changes_with_new_places_only(tmp_path, own):
    versions = [gazetteer_version(own)]
    for text in (DUMP, "\ufeff" + DUMP.replace("\n", "\r\n\r\n"), DUMP.replace("Thur", "Tur")):
        (tmp_path / "dump.txt").write_bytes(text.encode())
        assert import_dump(tmp_path / "dump.txt", own) == 6
        versions.append(gazetteer_version(own))
    assert versions[1] == versions[2]
    assert len(set(versions)) == 3


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("empty.txt", ""),
        ("table.csv", "name,lat,lon\nParis,48,2\n"),
        ("cut.txt", DUMP[:-30]),
        ("astray.txt", record(1, "Nowhere", 91, 0, "P.PPL", "FR")),
        ("unplaced.txt", record(1, "Nowhere", "", "", "P.PPL", "FR")),
        ("broken.zip", DUMP),
    ],
)
def test_a_bad_dump_is_refused_and_changes_nothing(tmp_path, own, name, text):
    before = gazetteer_version(own)
    (tmp_path / name).write_text(text)
    with pytest.raises(UserError, match=name):
        import_dump(tmp_path / name, own)
    assert gazetteer_version(own) == before
