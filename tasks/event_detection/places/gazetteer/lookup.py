"""Reads a built gazetteer. A place is a row number of `places.parquet`, and an entry one of `names.parquet`."""

import os
from contextlib import suppress
from enum import IntEnum
from functools import lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from event_detection.arrays import Bools, Floats, Ints, positions_in, to_arrow, to_table
from event_detection.errors import UserError
from event_detection.places.gazetteer import folders
from event_detection.places.gazetteer.columns import Texts, numbers
from event_detection.places.gazetteer.keys import Hashes
from event_detection.places.gazetteer.lexicon import Lexicon
from event_detection.settings.places import PlaceSettings

# What NumPy raises for a file that is missing, out of reach or cut short.
DAMAGE = (FileNotFoundError, NotADirectoryError, PermissionError, EOFError, ValueError)


class Kind(IntEnum):
    """As numbered in `sql/places/gazetteer/places.sql`."""

    AREA = 0
    COUNTRY = 1
    STATE = 2
    COUNTY = 3
    TOWN = 4
    FEATURE = 5


class Form(IntEnum):
    """How a name relates to its place, as numbered in `sql/places/gazetteer/spellings.sql`."""

    NAME = 0
    ALIAS = 1
    ABBREVIATION = 2
    DEMONYM = 3
    SHORTENED = 4
    TRANSLATION = 5
    ALTERNATE = 6


class Gazetteer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        places, names = folder / "places.parquet", folder / "names.parquet"
        self.geonameid = numbers(places, "geonameid")
        self.lat = numbers(places, "lat")
        self.lon = numbers(places, "lon")
        self.kind = numbers(places, "kind")
        # Numbers for the divisions that a place is, or lies in; 0 for none.
        self.country_no = numbers(places, "country_no")
        self.state_no = numbers(places, "state_no")
        self.county_no = numbers(places, "county_no")
        self.prior = numbers(places, "log_prior")
        self.name = Texts(places, "name")
        self.country = Texts(places, "country")
        self.feature = Texts(places, "feature")

        self._keys = numbers(names, "key")
        self._namesakes = numbers(names, "namesakes")
        self.entry_place = numbers(names, "place")
        self.entry_form = numbers(names, "form")
        self.entry_words = numbers(names, "words")
        # Roughly log10 of the population, less for a doubtful name.
        self.entry_prior = numbers(names, "log_prior")
        self.lexicon = Lexicon(folder)

    def entries(self, keys: Hashes) -> tuple[Ints, Ints]:
        """Each key's first entry, which is its likeliest, and how many it has."""
        firsts = positions_in(self._keys, keys)
        return firsts, np.where(firsts >= 0, self._namesakes[firsts], 0)

    def country_is(self, places: Ints, code: str) -> Bools:
        matches: Bools = self.country_no[places] == ord(code[0]) * 256 + ord(code[1])
        return matches

    def describe(self, places: Ints, **columns: Floats) -> pa.Table:
        """The public columns of places, and any others given. A negative place gives a row of nulls."""
        rows = places[places >= 0]
        geonameid, country = self.geonameid[rows], self.country[rows]
        table = to_table(
            name=self.name[rows],
            geonameid=_where(to_arrow(geonameid > 0), to_arrow(geonameid)),
            lat=self.lat[rows],
            lon=self.lon[rows],
            country=_where(pc.ascii_is_alpha(country), country),
            **{name: values[places >= 0] for name, values in columns.items()},
        )
        return table.take(_where(to_arrow(places >= 0), to_arrow(np.cumsum(places >= 0) - 1)))


def open_gazetteer(settings: PlaceSettings) -> Gazetteer:
    """Builds it first if it is missing, wholly or in part. Of two processes, one builds and the other waits."""
    folder = folders.cache_folder(settings) / f"gazetteer-{folders.version(settings)}"
    with suppress(*DAMAGE):
        return _open(folder)

    from filelock import FileLock

    from event_detection.places.gazetteer.build import build

    with suppress(OSError):
        folder.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(folder.parent, os.W_OK):
        raise UserError(
            f"The gazetteer cannot be built in {folder.parent}. Set APOLLO_PLACES_CACHE to a folder that you can write."
        )
    with FileLock(folder.with_name("gazetteer.lock")):
        with suppress(*DAMAGE):
            return _open(folder)
        build(folder, settings)
        return _open(folder)


_open = lru_cache(maxsize=2)(Gazetteer)


def _where(valid: pa.Array, values: pa.Array) -> pa.Array:
    return pc.if_else(valid, values, pa.nulls(len(values), values.type))
