"""Parquet files and Arrow tables."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from event_detection.errors import UserError
from event_detection.ingest.chunks import Chunk, Form, Rows
from event_detection.ingest.mapping import Mapper
from event_detection.ingest.readers.headers import column_names
from event_detection.ingest.readers.streams import BLOCK_BYTES
from event_detection.ingest.samples import SAMPLE_RECORDS, Sample


def read_table(table: pa.Table, mapper: Mapper) -> Iterator[Chunk]:
    return _chunks("table", [table] if len(table) else [], mapper)


def read_parquet(path: Path, mapper: Mapper) -> Iterator[Chunk]:
    import pyarrow.parquet as pq

    try:
        with path.open("rb") as stream, pq.ParquetFile(stream, buffer_size=BLOCK_BYTES, pre_buffer=False) as file:
            size = sum(file.metadata.row_group(index).total_byte_size for index in range(file.num_row_groups))
            rows = int(np.clip(BLOCK_BYTES * file.metadata.num_rows // max(size, 1), 1, 65_536))
            yield from _chunks("Parquet", (pa.Table.from_batches([each]) for each in file.iter_batches(rows)), mapper)
    except pa.ArrowException as error:
        raise UserError(f"the Parquet file is damaged or cut off ({error}).") from error


def _chunks(kind: str, tables: Iterable[pa.Table], mapper: Mapper) -> Iterator[Chunk]:
    mapping, done = None, 0
    for table in tables:
        table.validate(full=True)
        table = table.rename_columns(column_names(table.column_names))
        mapping = mapping or mapper.choose(_sample(table))
        yield Chunk(kind, Form.TYPED, mapping, Rows(table, np.arange(done + 1, done + len(table) + 1)))
        done += len(table)


def _sample(table: pa.Table) -> Sample:
    # Times are left out, since Arrow would import pandas to convert them.
    telling = [field.name for field in table.schema if not pa.types.is_temporal(field.type)]
    return Sample(table.select(telling)[:SAMPLE_RECORDS].to_pylist(), tuple(table.column_names))
