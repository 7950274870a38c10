"""The Python API: a table or files in, DataFrames out."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation

from event_detection.errors import UserError
from event_detection.explore.events import Order, Search, current_id, find_events, open_event, span_of
from event_detection.explore.exports import exporting
from event_detection.explore.sql import run_query, sql_mistakes
from event_detection.ingest.sources import find_files
from event_detection.pipeline.run import run as run_pipeline
from event_detection.report.contents import read_contents
from event_detection.report.page import render
from event_detection.settings.load import load_settings
from event_detection.store.manifest import read_manifest
from event_detection.store.views import open_views


class ArrowStream(Protocol):
    """An Arrow table, a Polars frame, a DuckDB relation or the like."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


PathLike = str | os.PathLike[str]
Source = pd.DataFrame | ArrowStream | PathLike
# UTC, unless it names a zone.
Moment = date | str


class EventStore:
    """A store's results. Each call reads its last complete run, and none blocks a run that is under way."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path).expanduser().absolute()
        read_manifest(self.path)

    def __repr__(self) -> str:
        return f"EventStore({str(self.path)!r})"

    def events(
        self,
        search: str = "",
        *,
        tag: str | Sequence[str] | None = None,
        place: str | None = None,
        start: Moment | None = None,
        end: Moment | None = None,
        active: bool = False,
        sort: Order = "score",
    ) -> pd.DataFrame:
        """The events that pass every filter given, best first, each with its main place and its tags."""
        tags = [tag] if isinstance(tag, str) else tag or ()
        with open_views(self.path) as db:
            find_events(db, Search(search, tags, place, _moment(start), _moment(end), active, sort))
            return _frame(db.connection.table("matches"))

    def snippets(self, event_id: str) -> pd.DataFrame:
        """An event's snippets in time order. The id may be one that has since merged."""
        with open_views(self.path) as db:
            open_event(db, event_id)
            return _frame(db.connection.table("event_members"))

    def timeline(self, event_id: str | None = None) -> pd.DataFrame:
        """The snippets that one event, or each, gained in each window."""
        with open_views(self.path) as db:
            db.create("course", "events/timeline", event_id=event_id and current_id(db, event_id))
            return _frame(db.connection.table("course"))

    def query(self, sql: str, parameters: Sequence[object] | Mapping[str, object] | None = None) -> pd.DataFrame:
        """SQL over the store's views, with values for its `?` or `$name` parameters."""
        if isinstance(parameters, Mapping):
            parameters = {name: _plain(value) for name, value in parameters.items()}
        with open_views(self.path) as db, sql_mistakes():
            return _frame(run_query(db, sql, _plain(parameters)))

    def report(self, path: PathLike, *, start: Moment | None = None, end: Moment | None = None) -> Path:
        """Write the HTML report, and return its path."""
        target = Path(path).expanduser()
        page = render(read_contents(self.path, *span_of(_moment(start), _moment(end))))
        with exporting(self.path, target) as file:
            file.write(page)
        return target


def open_store(path: PathLike) -> EventStore:
    """A store that `run`, `apollo run` or the DAGs have made."""
    return EventStore(path)


def run(
    source: Source | Sequence[Source],
    store: PathLike | None = None,
    *,
    config: PathLike | None = None,
    until: Moment | None = None,
    **settings: Any,
) -> EventStore:
    """Add tables, files, folders or globs to a store, and find the events, as `apollo run` does.

    Without `store`, a temporary one lasts as long as the result. Other keywords are settings, laid over `config`:
    `window="1d"`, `detector="pairs"`, `input={"text_field": "title"}`.
    """
    chosen = load_settings(None if config is None else Path(config).expanduser(), **settings)
    sources = source if isinstance(source, list | tuple) else [source]
    files = find_files([Path(each).expanduser() for each in sources if isinstance(each, str | os.PathLike)])
    tables = [_table(each) for each in sources if not isinstance(each, str | os.PathLike)]
    root = Path(tempfile.mkdtemp(prefix="apollo-store-") if store is None else store).expanduser()
    try:
        run_pipeline(root, [*files, *tables], chosen, _moment(until))
    except BaseException:
        if store is None:
            shutil.rmtree(root)
        raise
    result = EventStore(root)
    if store is None:
        weakref.finalize(result, shutil.rmtree, root, ignore_errors=True)
    return result


def _table(source: object) -> pa.Table:
    if isinstance(source, pd.DataFrame):
        return _from_pandas(source)
    if hasattr(source, "__arrow_c_stream__") and not isinstance(source, pd.Series):
        return pa.table(source)
    raise UserError(f"Cannot read a {type(source).__name__}. Give a DataFrame, an Arrow table or a path.")


def _from_pandas(frame: pd.DataFrame) -> pa.Table:
    """A named index, or one of times, is data. Row numbers are not, and must not make the same post a new one."""
    if isinstance(frame.index, pd.DatetimeIndex) and frame.index.name is None:
        frame = frame.rename_axis("timestamp")
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = frame.reset_index(levels) if levels else frame
    return pa.table([_column(column) for _, column in frame.items()], names=[str(name) for name in frame.columns])


def _column(column: "pd.Series[Any]") -> pa.Array:
    try:
        return pa.array(column, from_pandas=True)
    except (pa.ArrowException, OverflowError, UnicodeEncodeError):
        # Mixed values, such as numbers among texts, are read as a file's cells would be.
        return pa.array(column.map(_text, na_action="ignore"), pa.string(), from_pandas=True)


def _text(value: object) -> str:
    """Arrow cannot hold half an emoji, which is left where a post was cut short."""
    return str(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _plain(value: object) -> Any:
    """Values taken from a DataFrame are NumPy's, which DuckDB does not bind."""
    if isinstance(value, np.number | np.bool_):
        return value.item()
    return [_plain(each) for each in value] if isinstance(value, list | tuple | np.ndarray | pd.Series) else value


def _frame(result: DuckDBPyRelation) -> pd.DataFrame:
    """Whole numbers with gaps stay whole, since floats would round a snippet's id, and lists are lists."""
    frame: pd.DataFrame = result.df()
    for name, kind in zip(frame.columns, result.types, strict=True):
        if kind.id == "list":
            frame[name] = frame[name].map(lambda values: values.tolist(), na_action="ignore")
    return frame


def _moment(moment: Moment | None) -> datetime | None:
    try:
        return None if moment is None else datetime.fromisoformat(str(moment))
    except ValueError as error:
        raise UserError(f"{moment!r} is not a time such as 2024-03-01 or 2024-03-01T14:00.") from error
