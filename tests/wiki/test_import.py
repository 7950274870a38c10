import bz2
import gzip
from xml.sax.saxutils import escape

import pytest

from event_detection.arrays import to_strings
from event_detection.errors import UserError
from event_detection.wiki import articles, titles
from event_detection.wiki.lexicon import Lexicon, lexicon_version
from event_detection.wiki.phrases import keys_of, whole_phrases

TITLES = 'Joe_Biden\nMercury_(planet)\n"Hello,_World!"_program\nBank_of_America\nThe_Beatles\nSão_Paulo\nParis\n'


@pytest.fixture
def load(apollo, tmp_path):
    """Imports files given as name and content, the first being the titles."""

    def load(*files, status=0):
        arguments = []
        for name, content in files:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
            arguments += ["--anchors"] * (".tsv" in name) + ["--articles"] * (".xml" in name) + [tmp_path / name]
        return apollo("wiki", "import", *arguments, "--store", tmp_path / "new" / "store", status=status)

    return load


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "new" / "store" / "wiki"


def known(db, folder, *phrases):
    return Lexicon(folder).are_titles(db, keys_of(phrases)).tolist()


def export(*pages):
    body = "".join(f"<page>{head}<revision><text>{escape(text)}</text></revision></page>" for head, text in pages)
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{body}</mediawiki>'


def test_titles_are_read_as_snippets_are(load, db, folder):
    result = load(("titles.txt", TITLES + "The_Who\nOne_Red_Fish_Two_Blue_Fish\n"))
    assert "7 titles" in result.stdout
    phrases = ["joe biden", "mercury", "hello world program", "bank of america", "beatles", "sao paulo", "paris"]
    assert all(known(db, folder, *phrases))
    assert not any(known(db, folder, "joe", "biden joe", "planet", "bank america", "the who", "red fish two blue"))


@pytest.mark.parametrize(
    "files",
    [
        [("titles.gz", gzip.compress(f"page_title\n{TITLES}".encode()))],
        [("titles.bz2", bz2.compress(TITLES.encode()))],
        [("titles.txt", "\ufeffpage_title\r\n\r\n" + TITLES.replace("\n", "\r\n\r\n"))],
        [("titles.txt", "\n".join(reversed(TITLES.replace("_", " ").upper().split("\n"))))],
        [("one.txt", TITLES), ("two.txt", "Paris")],
    ],
    ids=["dump", "bzip2", "windows", "typed", "two lists"],
)
def test_the_version_depends_on_content_alone(load, folder, files, monkeypatch):
    load(("plain.txt", TITLES))
    version = lexicon_version(folder)
    monkeypatch.setattr(titles, "BLOCK_CHARACTERS", 30)
    load(*files)
    assert lexicon_version(folder) == version


def test_other_content_is_another_version(load, folder):
    versions = set()
    for extra in ([], [("b.txt", "Rome")], [("a.tsv", "paris\t0.5")], [("a.tsv", "paris\t0.6")]):
        load(("a.txt", TITLES), *extra)
        versions.add(lexicon_version(folder))
    assert len(versions) == 4


@pytest.mark.parametrize(
    "table",
    [
        "anchor\tpages_linked\tpages_containing\tq\njoe biden\t3\t4\t0.75\nrome\t1\t2\t0.5\n",
        "Joe Biden\t0.75\nRome\t0.25\nROME\t0.5\n",
        "joe biden\t3\t4\n\nrome\t1\t2\n",
        'Anchors\r\n\r\nQ\tAnchor\r\n0,75\t"Joe Biden"\r\n0,5\tRome\r\n\t\r\n',
        'phrase,q\n"biden, joe",0.1\njoe biden,0.75\nrome,5e-1\n',
        "phrase;q\njoe biden;0,75\nrome;50%\n",
    ],
)
def test_anchor_tables(load, db, folder, table):
    load(("a.txt", TITLES), ("a.tsv", table))
    assert Lexicon(folder).anchor_probabilities(db, ["joe biden", "rome", "paris"]).tolist() == [0.75, 0.5, 0]
    assert known(db, folder, "rome") == [False]


@pytest.mark.parametrize("block", [1, 10_000])
def test_anchor_probability_is_pages_that_link_over_pages_that_contain(load, db, folder, block, monkeypatch):
    monkeypatch.setattr(articles, "BLOCK_CHARACTERS", block)
    dump = export(
        ("<ns>0</ns>", "[[Joe Biden]] met [[Joe Biden]] in Paris. [[Category:Mercury]] [[Beatle]]s"),
        ("<ns>0</ns>", "'''Joe Biden''' likes [[Mercury (planet)|mercury]]. [[File:A.png|thumb|In [[Paris]]]]"),
        ("<ns>0</ns>", "[[Paris|The capital]] has joe biden. <!-- [[Mercury]] --><ref>Mercury Press</ref>"),
        ("<ns>0</ns>", "Joe Biden's [[Bank of America]]"),
        ('<ns>0</ns><redirect title="Paris"/>', "#REDIRECT [[Paris]]"),
        ("<ns>1</ns>", "[[Paris]]"),
    ).encode()
    load(("a.txt", TITLES), ("dump.xml.bz2", bz2.compress(dump[:200]) + bz2.compress(dump[200:])))
    phrases = ["joe biden", "paris", "mercury", "beatles", "bank of america", "sao paulo"]
    assert Lexicon(folder).anchor_probabilities(db, phrases).tolist() == [0.25, 0.5, 1, 1, 1, 0]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ([("a.txt", "page_title\n")], "holds no titles"),
        ([("a.txt", "page_namespace\tpage_title\n0\tParis\n")], "not a list of titles"),
        ([("a.txt", "<!DOCTYPE html>\n<p>Not found</p>")], "not a list of titles"),
        ([("a.txt", gzip.compress(TITLES.encode()))], "name it .gz"),
        ([("a.gz", gzip.compress(TITLES.encode())[:-20])], "fetch it again"),
        ([("a.txt", "Rome"), ("a.tsv", "paris\t0.5\nrome\t7\n")], "a.tsv, line 2"),
        ([("a.txt", "Rome"), ("a.tsv", "paris\nrome\n")], "holds no anchor probabilities"),
        ([("a.txt", "Rome"), ("a.xml", export(("", "Rome"))[:-5])], "not a whole MediaWiki export"),
        ([("a.txt", "Rome"), ("a.xml", "<rss/>")], "holds no articles"),
    ],
)
def test_a_bad_file_is_named_and_leaves_the_lexicon_as_it_was(load, folder, files, message):
    load(("good.txt", TITLES))
    version = lexicon_version(folder)
    error = load(*files, status=1).stderr
    assert message in error and files[-1][0] in error
    assert lexicon_version(folder) == version
    assert len(list(folder.iterdir())) == 1


def test_without_a_lexicon_the_error_says_what_to_do(folder):
    with pytest.raises(
        UserError, match=r"(?s)Download https://\S+all-titles-in-ns0.gz.*apollo wiki import .*new/store$"
    ):
        lexicon_version(folder)


def test_wikimedias_own_files(apollo, data, db, tmp_path):
    files = [
        data / "wiki/standin-all-titles-in-ns0.gz",
        "--articles",
        data / "wiki/enwiki-pages-articles-sample.xml.bz2",
    ]
    apollo("wiki", "import", *files, "--store", tmp_path)
    assert known(db, tmp_path / "wiki", "barack obama", "page title") == [True, False]
    name, common_word = Lexicon(tmp_path / "wiki").anchor_probabilities(db, ["albert einstein", "time"])
    assert name > 0.3 and common_word < 0.1


def test_keys_stay_as_stored_lexicons_have_them():
    """If this must change, so must the number in `lexicon.FILE_NAME`."""
    _, keys = whole_phrases(to_strings(["São Paulo", "東京大学", "U.S. Open"]), trim=True)
    assert sorted(keys.tolist()) == [2193799927848691959, 4744029130570281442, 17237081488868146843]
