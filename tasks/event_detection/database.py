"""The one way to run SQL: a file of `sql/`, with bound parameters, on an in-memory DuckDB."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, NamedTuple

import duckdb

from event_detection.errors import UserError
from event_detection.settings.resources import ResourceSettings

if TYPE_CHECKING:
    import pyarrow as pa

# Small row groups let a query skip more of a file, and their buffers are small enough for the allocator to reuse.
ROWS_AT_ONCE = 32_768
PARQUET = f"FORMAT parquet, ROW_GROUP_SIZE {ROWS_AT_ONCE}, USE_TMP_FILE false, RETURN_STATS"
# At this level, texts take a twentieth more room than with LZ4, and a third less time to write.
COMPRESSED = "COMPRESSION zstd, COMPRESSION_LEVEL -5"
UNCOMPRESSED = "COMPRESSION uncompressed"


class Written(NamedTuple):
    rows: int
    # For each column's quoted name, its `min`, its `max` and more, as text.
    statistics: dict[str, dict[str, str]]


@cache
def sql_text(name: str) -> str:
    """The text of `sql/<name>.sql`."""
    return files("event_detection.sql").joinpath(f"{name}.sql").read_text(encoding="utf-8")


def quote_name(name: str) -> str:
    """A column or table name as SQL, for the places where no parameter may stand."""
    return '"' + name.replace('"', '""') + '"'


def quote_text(text: str) -> str:
    """A text as SQL, for the places where no parameter may stand."""
    return "'" + text.replace("'", "''") + "'"


@contextmanager
def legible_errors() -> Iterator[None]:
    """DuckDB shortens the JSON that an error quotes, even within a character, and then cannot decode that error."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise duckdb.InvalidInputException(error.object.decode(errors="replace")) from error


class Database:
    """Runs SQL files by name. A keyword argument is the parameter `$name`, or a table if its value is an Arrow one."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection
        connection.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")

    def for_thread(self) -> "Database":
        """The same database and memory limit, with temporary tables of its own."""
        return Database(self.connection.cursor())

    def table(self, name: str, piece_rows: int = ROWS_AT_ONCE, /, **inputs: Any) -> "pa.Table":
        with self._bound(inputs) as parameters:
            return self.connection.sql(sql_text(name), params=parameters).to_arrow_table(piece_rows)

    def rows(self, name: str, /, **inputs: Any) -> list[tuple[Any, ...]]:
        with self._bound(inputs) as parameters:
            return self.connection.execute(sql_text(name), parameters).fetchall()

    def stream(self, name: str, /, **inputs: Any) -> Iterator[tuple[Any, ...]]:
        """As `rows`, a few at a time. No other query may run on this object meanwhile."""
        with self._bound(inputs) as parameters:
            result = self.connection.execute(sql_text(name), parameters)
            while rows := result.fetchmany(2048):
                yield from rows

    def create(self, table: str, name: str, /, **inputs: Any) -> None:
        """Keep the result as a temporary table, which spills to disk past the memory limit."""
        with self._bound(inputs) as parameters:
            self.connection.execute(f"CREATE OR REPLACE TEMP TABLE {quote_name(table)} AS {sql_text(name)}", parameters)

    def write(self, path: Path, name: str, /, **inputs: Any) -> None:
        """Write the result as Parquet."""
        self.copy(sql_text(name), path, **inputs)

    def copy(self, query: str, path: Path, compression: str = COMPRESSED, /, **inputs: Any) -> Written:
        """As `write`, for a query that is put together from SQL files."""
        with self._bound(inputs) as parameters:
            copy = f"COPY ({query}\n) TO {quote_text(str(path))} ({PARQUET}, {compression})"
            [(_, rows, _, _, statistics, *_)] = self.connection.execute(copy, parameters).fetchall()
        return Written(rows, statistics)

    def define(self, name: str, /, **numbers: int) -> None:
        """Run a file of macros. A macro cannot hold a parameter, so its whole numbers are written in."""
        self.connection.execute(Template(sql_text(name)).substitute({key: int(each) for key, each in numbers.items()}))

    @contextmanager
    def leaving_cores(self, cores: int) -> Iterator[None]:
        """To other threads. A query whose workers wait for a core costs more than one without workers."""
        [(threads,)] = self.connection.execute("SELECT current_setting('threads')").fetchall()
        self.connection.execute("SET threads = ?", [min(threads, max((os.cpu_count() or 1) - cores, 1))])
        try:
            yield
        finally:
            self.connection.execute("SET threads = ?", [threads])

    @contextmanager
    def _bound(self, inputs: dict[str, Any]) -> Iterator[dict[str, Any]]:
        tables = {name for name, value in inputs.items() if hasattr(value, "__arrow_c_stream__")}
        for name in tables:
            self.connection.register(name, inputs[name])
        try:
            with legible_errors():
                yield {name: value for name, value in inputs.items() if name not in tables}
        finally:
            for name in tables:
                self.connection.unregister(name)


@contextmanager
def connect(resources: ResourceSettings | None = None) -> Iterator[Database]:
    resources = resources or ResourceSettings()
    with TemporaryDirectory(prefix="apollo-") as spill:
        config: dict[str, Any] = {
            "memory_limit": f"{resources.memory_mb}MB",
            "temp_directory": spill,
            # Nothing here needs an extension, so a typing slip in a query must not start a download.
            "autoinstall_known_extensions": False,
            # They hide the delays of a network. Local files are read sooner by the threads that decode them.
            "async_threads": 0,
            # A checkpoint would compress tables that are about to be dropped, which takes longer than filling them.
            "checkpoint_threshold": "1TB",
        }
        if resources.threads:
            config["threads"] = resources.threads
        try:
            with duckdb.connect(config=config) as connection:
                yield Database(connection)
        except duckdb.OutOfMemoryException as error:
            raise UserError(
                f"{resources.memory_mb} MB of memory is not enough. Raise memory_mb or lower threads under [resources]."
            ) from error
        except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
            raise OSError(str(error).splitlines()[0]) from error
        except RuntimeError as error:
            # This is what DuckDB makes of Ctrl-C.
            if str(error) == "Query interrupted":
                raise KeyboardInterrupt from error
            raise
