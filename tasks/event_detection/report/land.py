"""The land of the report's map, from the gazetteer's own towns."""

from msgspec import Struct

from event_detection.settings.places import PlaceSettings

STEP_DEGREES = 0.5


class Land(Struct):
    step: float
    # A bit for each cell of the globe, row by row from the south-west.
    bits: bytes


def land(places: PlaceSettings | None) -> Land:
    # A report without places needs neither.
    import numpy as np

    from event_detection.places.land import land_grid

    return Land(STEP_DEGREES, np.packbits(land_grid(STEP_DEGREES, places)).tobytes())
