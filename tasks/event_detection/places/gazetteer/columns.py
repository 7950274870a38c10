"""Parquet columns unpacked into files that NumPy maps into memory.

A look-up then reads only the pages it needs, however many places were imported.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from event_detection.arrays import Ints, offsets_of, ranges, text_bytes, texts_between, to_numpy


def unpack(table: Path, columns: list[str]) -> None:
    """Write each column beside `table`. A text column becomes its bytes, and the offsets between its values."""
    # Only a build needs it.
    import pyarrow.parquet as pq

    with pq.ParquetFile(table) as parquet:
        for column in columns:
            is_text = pa.types.is_string(parquet.schema_arrow.field(column).type)
            chunks = (batch[column] for batch in parquet.iter_batches(columns=[column]))
            path = _path(table, column)
            if not is_text:
                _write(path, map(to_numpy, chunks), parquet.metadata.num_rows)
                continue
            lengths = [np.zeros(0, np.int32)]
            with path.with_suffix(".utf8").open("wb") as text:
                for chunk in chunks:
                    lengths.append(to_numpy(pc.binary_length(chunk)))
                    text.write(text_bytes(chunk).data)
            np.save(path, offsets_of(np.concatenate(lengths)))


def numbers(table: Path, column: str) -> NDArray[Any]:
    return np.asarray(np.load(_path(table, column), mmap_mode="r"))


class Texts:
    def __init__(self, table: Path, column: str) -> None:
        self._offsets = numbers(table, column)
        self._bytes = np.asarray(np.memmap(_path(table, column).with_suffix(".utf8"), np.uint8, "r"))

    def __getitem__(self, rows: Ints) -> pa.Array:
        lengths = self._offsets[rows + 1] - self._offsets[rows]
        return texts_between(offsets_of(lengths), self._bytes[ranges(self._offsets[rows], lengths)])


def _write(path: Path, chunks: Iterable[NDArray[Any]], rows: int) -> None:
    with path.open("wb") as file:
        for chunk in chunks:
            if not file.tell():
                header = np.lib.format.header_data_from_array_1_0(chunk) | {"shape": (rows,)}
                np.lib.format.write_array_header_1_0(file, header)
            file.write(chunk.data)


def _path(table: Path, column: str) -> Path:
    return table.with_suffix(f".{column}.npy")
