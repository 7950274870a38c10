"""Small lexicons, built as users build them."""

from event_detection.wiki.build import import_lexicon


def make_lexicon(db, folder, titles, anchors=None):
    folder.mkdir(exist_ok=True)
    (folder / "titles.txt").write_text("".join(f"{title.replace(' ', '_')}\n" for title in titles), encoding="utf-8")
    table = folder / "anchors.tsv"
    table.write_text("".join(f"{phrase}\t{q}\n" for phrase, q in (anchors or {}).items()), encoding="utf-8")
    import_lexicon(db, folder / "wiki", [folder / "titles.txt"], anchors=table if anchors else None)
    return folder / "wiki"
