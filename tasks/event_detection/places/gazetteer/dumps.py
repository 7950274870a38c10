"""Imports GeoNames' dump files, as downloaded, into the user's data folder."""

import hashlib
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from filelock import FileLock
from pyarrow import csv

from event_detection.errors import UserError
from event_detection.places.gazetteer import folders
from event_detection.settings.places import PlaceSettings

# What is kept of a dump. `sql/places/gazetteer/packaged.sql` gives the packages' places the same columns.
SCHEMA = pa.schema(
    [
        ("geonameid", pa.int64()),
        *((name, pa.string()) for name in ("name", "alternates", "feature_class", "feature")),
        *((name, pa.string()) for name in ("country", "admin1", "admin2")),
        ("lat", pa.float64()),
        ("lon", pa.float64()),
        ("population", pa.int64()),
    ]
)
DUMP_COLUMNS = (
    *("geonameid", "name", "asciiname", "alternates", "lat", "lon", "feature_class", "feature", "country", "cc2"),
    *("admin1", "admin2", "admin3", "admin4", "population", "elevation", "dem", "timezone", "modified"),
)
# How the code tables begin that GeoNames offers beside its dumps. The gazetteer has what they hold.
CODE_TABLE = re.compile(rb"(#.*\n)*#ISO\t|[A-Z]{1,2}\.[\w.]+\t")
PEEK_BYTES = 1 << 14
CURE = "Give a table of places from download.geonames.org/export/dump, such as NL.zip or allCountries.zip."


def import_dump(path: Path, settings: PlaceSettings) -> int | None:
    """Returns the number of places, or None for a code table. Of two records of a place, the later import wins."""
    folder = folders.imports_folder(settings)
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / "import.draft"
    with FileLock(folder / "import.lock"):
        try:
            with _opened(path) as dump:
                if CODE_TABLE.match(dump.peek(PEEK_BYTES).removeprefix(b"\xef\xbb\xbf")):
                    return None
                count = _convert(dump, draft)
            if not count:
                raise UserError(f"{path} holds no places. {CURE}")
            _keep(draft, settings)
        except (pa.ArrowInvalid, zipfile.BadZipFile) as error:
            raise UserError(f"{path} is not a GeoNames dump: {str(error)[:160]}\n{CURE}") from error
        finally:
            draft.unlink(missing_ok=True)
    return count


@contextmanager
def _opened(path: Path) -> Iterator[io.BufferedReader]:
    if path.suffix.lower() != ".zip":
        with path.open("rb", buffering=0) as file:
            yield io.BufferedReader(file, PEEK_BYTES)
        return
    with zipfile.ZipFile(path) as archive:
        tables = [name for name in archive.namelist() if re.fullmatch(r"(?!readme)[^/]+\.txt", name, re.IGNORECASE)]
        if len(tables) != 1:
            raise UserError(f"{path} should hold one table beside its readme.txt, but holds {len(tables)}. {CURE}")
        with archive.open(tables[0]) as member:
            yield io.BufferedReader(member, PEEK_BYTES)  # type: ignore[arg-type]


def _convert(dump: IO[bytes], target: Path) -> int:
    batches = csv.open_csv(
        dump,
        csv.ReadOptions(column_names=DUMP_COLUMNS, block_size=1 << 22, use_threads=False),
        csv.ParseOptions(delimiter="\t", quote_char=False),
        csv.ConvertOptions(column_types=SCHEMA, include_columns=SCHEMA.names, null_values=[""]),
    )
    count = 0
    with pq.ParquetWriter(target, SCHEMA, compression="zstd") as writer:
        for batch in batches:
            places = batch.filter(batch["geonameid"].is_valid())
            _check_coordinates(places)
            writer.write_batch(places)
            count += len(places)
    return count


def _check_coordinates(places: pa.RecordBatch) -> None:
    on_earth = (pc.abs(pc.field("lat")) <= 90) & (pc.abs(pc.field("lon")) <= 180)
    astray = pa.table(places).filter(~on_earth | on_earth.is_null())
    if len(astray):
        raise pa.ArrowInvalid(f"place {astray['geonameid'][0]} has no valid latitude and longitude.")


def _keep(draft: Path, settings: PlaceSettings) -> None:
    with draft.open("rb") as file:
        content = hashlib.file_digest(file, "sha256").hexdigest()[:16]
    earlier = folders.imported_files(settings)
    if not any(content in path.name for path in earlier):
        turn = int(earlier[-1].name.split("-")[0]) + 1 if earlier else 1
        draft.rename(draft.with_name(f"{turn:06}-{content}.geonames.parquet"))
