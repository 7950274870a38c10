from event_detection.annotations import find_disagreements
from tests.annotations.projects import entity, relation, write_project


def test_each_disagreement_is_listed_once_with_who_made_and_who_missed_it(apollo, tmp_path):
    agreed = [entity(1, "source", (0, 7)), entity(2, "act", (8, 15))]
    ana = [*agreed, entity(3, "place", (28, 33)), relation(1, "srcAct", 1, 2)]
    write_project(tmp_path, ana=ana, ben=ana[:3], cy=agreed)
    items = find_disagreements(tmp_path).items
    assert [(item.type, item.marked_by, item.missed_by) for item in items] == [
        ("place", {"ana": 3, "ben": 3}, ["cy"]),
        ("srcAct", {"ana": 4}, ["ben", "cy"]),
    ]
    text = apollo("annotations", "disagreements", tmp_path).stdout
    assert "the road to [[Quito]]. The farmers" in text
    assert 'srcAct: source "Farmers" -> act "blocked"' in text


def test_the_page_keeps_texts_labels_and_names_as_text(apollo, tmp_path):
    text = "<script>alert(1)</script> in <b>Quito</b>"
    write_project(tmp_path / "in", "a&b", text=text, ana=[entity(1, "<img>", (29, 41), text=text)], ben=[])
    apollo("annotations", "disagreements", tmp_path / "in", "-o", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "<mark>&lt;b&gt;Quito&lt;/b&gt;</mark>" in page
    assert "a&amp;b" in page
    assert "<script" not in page
    assert "<img" not in page
