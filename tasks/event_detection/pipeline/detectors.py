"""The configured detector, and a digest of all that its results depend on."""

import hashlib
from pathlib import Path

import msgspec
from msgspec.structs import replace

from event_detection import __version__
from event_detection.detectors.contract import Detector
from event_detection.places.version import gazetteer_version
from event_detection.settings.load import read_stop_words
from event_detection.settings.settings import Settings
from event_detection.store.names import LEXICON
from event_detection.tags.version import model_version


def make_detector(root: Path, settings: Settings) -> Detector:
    """Each is imported on demand, since start-up is much of a small run."""
    stop_words = _stop_words(settings)
    if settings.detector == "pairs":
        from event_detection.detectors.pairs.detector import PairsDetector
        from event_detection.text.function_words import FUNCTION_WORDS

        function_words = frozenset(" ".join(FUNCTION_WORDS.values()).split())
        return PairsDetector(settings.pairs, stop_words if settings.stopwords else function_words)
    if settings.detector == "segments":
        from event_detection.detectors.segments.detector import SegmentsDetector

        return SegmentsDetector(settings.segments, settings.grid, stop_words, root / LEXICON)
    from event_detection.detectors.stories.detector import StoriesDetector

    return StoriesDetector(settings.stories, settings.grid, stop_words)


def fingerprint(root: Path, settings: Settings) -> str:
    """Files count by their content, so a moved store or configuration causes no rebuild."""
    inputs = [
        # Another release may find other events, and need not read this one's checkpoints.
        __version__,
        settings.detector,
        getattr(settings, settings.detector),
        settings.grid,
        sorted(_stop_words(settings)) if settings.stopwords else None,
        _describers_version(settings),
    ]
    if settings.detector == "segments":
        from event_detection.wiki.lexicon import lexicon_version

        inputs.append(lexicon_version(root / LEXICON))
    return hashlib.sha256(msgspec.json.encode(inputs)).hexdigest()


def _stop_words(settings: Settings) -> frozenset[str]:
    return read_stop_words(settings.stopwords) if settings.stopwords else frozenset()


def _describers_version(settings: Settings) -> list[object]:
    """Changes when descriptions could. Where the gazetteer and the tag model are kept does not count."""
    places = replace(settings.places, cache_dir="", imports_dir="")
    return [
        places.enabled and (places, gazetteer_version(settings.places)),
        settings.tags.enabled,
        model_version(settings.tags),
    ]
