"""The shape of the land, as the gazetteer's towns draw it."""

import numpy as np

from event_detection.arrays import Bools
from event_detection.places.gazetteer.lookup import Kind, open_gazetteer
from event_detection.settings.places import PlaceSettings


def land_grid(step_degrees: float, settings: PlaceSettings | None = None) -> Bools:
    """Which cells of the globe hold a town, in rows from the south-west."""
    gazetteer = open_gazetteer(settings or PlaceSettings())
    towns = np.flatnonzero(gazetteer.kind == Kind.TOWN)
    grid = np.zeros((round(180 / step_degrees), round(360 / step_degrees)), bool)
    rows = ((gazetteer.lat.take(towns) + 90) / step_degrees).astype(np.int64)
    columns = ((gazetteer.lon.take(towns) + 180) / step_degrees).astype(np.int64)
    grid[rows.clip(max=len(grid) - 1), columns % grid.shape[1]] = True
    return grid
