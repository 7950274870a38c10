"""Events as GeoJSON (RFC 7946), for any map program."""

from datetime import datetime
from typing import BinaryIO

from event_detection.database import Database
from event_detection.windows import to_micros


def write_geojson(db: Database, file: BinaryIO, start: datetime | None, end: datetime | None, main_only: bool) -> None:
    """`db` holds a store's views."""
    span = {"since": start and to_micros(start), "until": end and to_micros(end)}
    file.write(b'{"type":"FeatureCollection","features":[')
    for number, (feature,) in enumerate(db.stream("places/features", main_only=main_only, **span)):
        file.write(f"{',' if number else ''}\n{feature}".encode())
    file.write(b"\n]}\n")
