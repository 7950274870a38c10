"""How places lie to one another."""

import numpy as np

from event_detection.arrays import Bools, Floats, Ints
from event_detection.places.gazetteer.lookup import Gazetteer, Kind

EARTH_KM = 6371.0


class Sites:
    """Methods take two arrays of positions in `places`, and answer for each pair."""

    def __init__(self, places: Ints, gazetteer: Gazetteer) -> None:
        self.kind = gazetteer.kind[places]
        self.in_us = gazetteer.country_is(places, "US")
        self._divisions = {
            Kind.COUNTRY: gazetteer.country_no[places],
            Kind.STATE: gazetteer.state_no[places],
            Kind.COUNTY: gazetteer.county_no[places],
        }
        lat, lon = np.radians(gazetteer.lat[places]), np.radians(gazetteer.lon[places])
        self._axes = EARTH_KM * np.array([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])

    def kilometres(self, one: Ints, other: Ints) -> Floats:
        """In a straight line, which is the way over the surface wherever nearness matters."""
        return np.asarray(np.sqrt(sum((axis[one] - axis[other]) ** 2 for axis in self._axes)))

    def share(self, level: Kind, one: Ints, other: Ints) -> Bools:
        numbers = self._divisions[level]
        return np.asarray((numbers[one] == numbers[other]) & (numbers[one] != 0))

    def contain(self, outer: Ints, inner: Ints) -> Bools:
        levels = [(self.kind[outer] == level) & self.share(level, outer, inner) for level in self._divisions]
        return np.asarray(np.any(levels, axis=0) & (self.kind[inner] != self.kind[outer]))
