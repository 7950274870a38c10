from pathlib import Path

import pytest

from event_detection.errors import UserError
from event_detection.ingest.sources import find_files
from event_detection.textfiles import read_text


@pytest.fixture
def folder(tmp_path, monkeypatch):
    passed_over = [
        ".a.csv",
        "~$a.xlsx",
        "a.csv.part",
        "photo.JPG",
        "README.txt",
        ".git/x",
        "out/store.json",
        "out/data/a.csv",
    ]
    for name in ["b.csv", "a[1].json", "day/c.csv", *passed_over]:
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).touch()
    monkeypatch.chdir(tmp_path)


def found(*inputs):
    return [path.as_posix() for path in find_files(inputs)]


def test_a_folder_gives_its_data_files_in_order(folder):
    Path("in/day/loop").symlink_to("..")
    assert found("in", "in/b.csv") == ["in/a[1].json", "in/b.csv", "in/day/c.csv"]


def test_globs_pass_over_the_same_files(folder):
    assert found("in/**/*.csv") == ["in/b.csv", "in/day/c.csv"]
    assert found("in/*") == found("in")


def test_a_file_that_is_named_is_taken(folder):
    assert found("in/a[1].json", "in/.a.csv", "-") == ["-", "in/.a.csv", "in/a[1].json"]


def test_a_missing_input_is_named(folder):
    with pytest.raises(UserError, match=r"in/\*\.tsv: no such file"):
        found("in/*.tsv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_small_text_files_as_windows_saves_them(tmp_path, encoding):
    (tmp_path / "words.txt").write_bytes("the\r\nfür\r\nit’s\r\n".encode(encoding))
    assert read_text(tmp_path / "words.txt") == "the\nfür\nit’s\n"
