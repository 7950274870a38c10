"""The shape of the land, as the gazetteer's towns draw it."""

import numpy as np

from event_detection.arrays import halves, pair_keys, starts_run
from event_detection.places.gazetteer.lookup import Kind, open_gazetteer
from event_detection.settings.places import PlaceSettings


def land_cells(step_degrees: float, settings: PlaceSettings | None = None) -> list[tuple[float, float]]:
    """Latitude and longitude of the centre of each grid cell that holds a town, from south to north."""
    gazetteer = open_gazetteer(settings or PlaceSettings())
    towns = gazetteer.kind == Kind.TOWN
    rows = ((gazetteer.lat[towns] + 90) / step_degrees).astype(np.int64)
    columns = ((gazetteer.lon[towns] + 180) % 360 / step_degrees).astype(np.int64)
    cells = np.sort(pair_keys(rows, columns))
    rows, columns = halves(cells[starts_run(cells)])
    lat, lon = (rows + 0.5) * step_degrees - 90, (columns + 0.5) * step_degrees - 180
    return list(zip(lat.round(6).tolist(), lon.round(6).tolist(), strict=True))
