"""How common each word is in each language, which tells ordinary words from the towns that share their spelling."""

from pathlib import Path

import numpy as np

from event_detection.arrays import Ints, positions_in, to_strings
from event_detection.places.gazetteer.keys import Hashes, keys_of

LANGUAGES = (
    *("en", "es", "pt", "fr", "it", "de", "nl", "pl", "cs", "ro", "sv", "fi", "hu", "tr", "id", "fil"),
    *("ru", "uk", "el", "ar", "hi", "ja", "zh", "ko"),
)
ENGLISH = 0
# Frequencies are tenths on the Zipf scale: 30 is once in a million words, and 60 once in a thousand.
RAREST_ENGLISH, RAREST_OTHER = 22, 33


class Lexicon:
    def __init__(self, folder: Path) -> None:
        self._keys = np.asarray(np.load(folder / "words.npy", mmap_mode="r"))
        self._frequencies = np.asarray(np.load(folder / "frequencies.npy", mmap_mode="r"))

    def frequencies(self, keys: Hashes) -> Ints:
        """A row for each key and a column for each language; 0 for a rare word."""
        rows = positions_in(self._keys, keys)
        found: Ints = self._frequencies.take(rows, axis=0) * (rows >= 0)[:, None]
        return found


def write_lexicon(folder: Path) -> None:
    lists = [_word_list(language) for language in LANGUAGES]
    keys, rows = np.unique(np.concatenate([keys for keys, _ in lists]), return_inverse=True)
    columns = np.repeat(np.arange(len(lists)), [len(keys) for keys, _ in lists])
    frequencies = np.zeros((len(keys), len(lists)), np.uint8)
    np.maximum.at(frequencies, (rows, columns), np.concatenate([each for _, each in lists]))
    np.save(folder / "words.npy", keys)
    np.save(folder / "frequencies.npy", frequencies)


def _word_list(language: str) -> tuple[Hashes, Ints]:
    import wordfreq

    size, rarest = ("large", RAREST_ENGLISH) if language == "en" else ("small", RAREST_OTHER)
    # Band n holds the words of frequency 10 ** (-n / 100).
    bands = wordfreq.read_cBpack(wordfreq.available_languages(size)[language])[: 900 - 10 * rarest]
    frequencies = np.repeat((900 - np.arange(len(bands))) // 10, [len(band) for band in bands])
    return keys_of(to_strings([word for band in bands for word in band])).hashes, frequencies.astype(np.uint8)
