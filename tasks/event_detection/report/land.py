"""The land of the report's map, from the gazetteer's own towns."""

from itertools import chain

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

    from event_detection.places.land import land_cells

    grid = np.zeros((round(180 / STEP_DEGREES), round(360 / STEP_DEGREES)), bool)
    centres = np.fromiter(chain.from_iterable(land_cells(STEP_DEGREES, places)), float).reshape(-1, 2)
    rows, columns = ((centres + np.array([90, 180])) / STEP_DEGREES).astype(int).T
    grid[rows, columns] = True
    return Land(STEP_DEGREES, np.packbits(grid).tobytes())
