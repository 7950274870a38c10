import json
import re

import pytest

from event_detection.annotations import compare, read_document
from tests.annotations.projects import entity
from tests.streams import START, run_records


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    store = tmp_path_factory.mktemp("export") / "store"
    text = "🔥🇪🇨 𝐅armers block roads, day {}.\r\nThousands march in Quito tonight"
    records = [{"id": f"p{n}", "content": text.format(n), "timestamp": START + n} for n in range(40)]
    run_records(store, records, detector="pairs")
    return store


@pytest.mark.parametrize("verbatim", [False, True])
def test_export_edit_and_compare(apollo, store, tmp_path, verbatim):
    options = ["--annotator", "ana", "--places", "--snippets", 4, *["--verbatim"] * verbatim]
    apollo("annotations", "export", "--store", store, "-o", tmp_path, *options)
    [file] = (tmp_path / "ana").glob("*.txt")
    text = file.read_bytes().decode()
    if verbatim:
        assert text.startswith("🔥🇪🇨 𝐅armers block roads, day 0.\r\nThousands")
    else:
        assert text.startswith(":fire::e::c: Farmers block roads, day 0. Thousands")
        assert len(text.encode("utf-16-le")) == 2 * len(text)
    sources = [json.loads(line) for line in next(tmp_path.glob("*.sources.jsonl")).read_text().splitlines()]
    assert [each["source_id"] for each in sources] == ["p0", "p10", "p20", "p30"]
    assert all(text[each["start"] - 1] == "\n" for each in sources[1:])

    spans = [match.span() for match in re.finditer("Quito", text)]
    marks = [entity(number, "location", span, text=text) for number, span in enumerate(spans[:3])]
    file.with_suffix(".ann").write_text("\n".join(marks))
    scores = compare(tmp_path, gold="ana").entities
    assert (scores.precision, scores.recall) == (3 / 4, 1)
    assert "GeoNames 3652462" in read_document(tmp_path / "geoparser" / f"{file.stem}.ann").notes[0].text
    assert "srcAct" in (tmp_path / "annotation.conf").read_text()


def test_a_second_export_adds_to_a_project_and_replaces_nothing(apollo, store, tmp_path):
    apollo("annotations", "export", "--store", store, "-o", tmp_path, "--snippets", 2)
    [file] = (tmp_path / "annotator1").glob("*.ann")
    file.write_text("T1\tsource 0 6\t:fire:\n")
    result = apollo("annotations", "export", file.stem, "--store", store, "-o", tmp_path, "--places")
    assert "kept as it was" in result.stdout
    assert file.read_text() == "T1\tsource 0 6\t:fire:\n"
    assert compare(tmp_path, gold="annotator1").pairs[-1].entities.in_other == 2


def test_own_labels(apollo, store, tmp_path):
    (tmp_path / "own.conf").write_text("[entities]\nvictim\n")
    apollo("annotations", "export", "--store", store, "-o", tmp_path / "out", "--labels", tmp_path / "own.conf")
    assert (tmp_path / "out/annotation.conf").read_text() == "[entities]\nvictim\n"


@pytest.mark.parametrize(
    ("arguments", "words"), [(["20000101-0000-1"], "no event"), (["--annotator", "../ana"], "cannot name")]
)
def test_a_mistake_writes_nothing(apollo, store, tmp_path, arguments, words):
    assert words in apollo("annotations", "export", "--store", store, "-o", tmp_path, *arguments, status=1).stderr
    assert not list(tmp_path.iterdir())
