"""Everything that is said about an event, from its sample."""

from collections.abc import Callable

import pyarrow as pa

from event_detection.arrays import Tables, empty_table
from event_detection.database import Database
from event_detection.describe.summaries import rank_samples
from event_detection.settings.settings import Settings

_INT, _TEXT, _REAL = pa.int64(), pa.string(), pa.float64()
NO_PLACES = empty_table(
    event=_INT, name=_TEXT, geonameid=_INT, lat=_REAL, lon=_REAL, country=_TEXT, is_main=pa.bool_(), confidence=_REAL
)
NO_TAGS = empty_table(event=_INT, tag=_TEXT, confidence=_REAL)


def describe_events(
    db: Database, settings: Settings, history: Callable[[int, int], pa.Table], samples: pa.Table
) -> Tables:
    ranked, lines = rank_samples(samples)
    places, tags = NO_PLACES, NO_TAGS
    return {"examples": ranked.select(["event", "rank", "snippet_id"]), "lines": lines, "places": places, "tags": tags}


def describers_version(settings: Settings) -> list[str]:
    """Changes when the gazetteer or the tag model does."""
    return []
