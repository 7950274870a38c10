import pytest

from event_detection.places.geoparser import find_places
from event_detection.places.recognition.mentions import Wording
from event_detection.settings.places import PlaceSettings


@pytest.fixture(scope="session")
def settings():
    return PlaceSettings()


@pytest.fixture(scope="session")
def find(settings):
    """The mentions in one text, each with the words that were `written`."""

    def in_text(text, wordings=(Wording.NAME,)):
        mentions = find_places([text], settings, wordings).to_pylist()
        return [each | {"written": text[each["start"] : each["end"]]} for each in mentions]

    return in_text
