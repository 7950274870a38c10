import tomllib
from importlib.resources import files

import msgspec
import pytest

from event_detection.errors import UserError
from event_detection.settings.load import load_settings, read_stop_words
from event_detection.settings.settings import Settings
from event_detection.windows import HOUR, Grid


def test_the_commented_default_holds_every_setting_at_its_default():
    text = files("event_detection.config").joinpath("default.toml").read_text(encoding="utf-8")
    assert tomllib.loads(text) == msgspec.json.decode(msgspec.json.encode(Settings()))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('windw = "1h"', "windw"),
        ("[pairs]\nthreshold = 3", "pairs.threshold"),
        ("[pairs]\nsimilarity_threshold = 1.5", "pairs.similarity_threshold"),
        ("[pairs]\nsimilarity_threshold = nan", "pairs.similarity_threshold"),
        ("[pairs]\nregex_pattern = '('", "regex_pattern"),
        ('window = "0h"', "window"),
        ('window = "often"', "window"),
        ('detector = "magic"', "detector"),
        ("[detection]\nwindow_size = -3", "window_size"),
        ("window = ", "line 1"),
    ],
)
def test_a_mistake_is_named(text, named, tmp_path):
    (tmp_path / "apollo.toml").write_text(text + "\n")
    with pytest.raises(UserError, match=f"apollo.toml.*{named}"):
        load_settings(tmp_path / "apollo.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(encoding, tmp_path):
    (tmp_path / "apollo.toml").write_bytes('# Réglages\r\nwindow = "6H"\r\nstopwords = "mots.txt"\r\n'.encode(encoding))
    (tmp_path / "mots.txt").write_bytes("Été\r\n\r\n déjà \r\n".encode(encoding))
    settings = load_settings(tmp_path / "apollo.toml", window_offset="-1h", window=None)
    assert settings.grid == Grid(6 * HOUR, 5 * HOUR)
    assert read_stop_words(settings.stopwords) == {"été", "déjà"}
