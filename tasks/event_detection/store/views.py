"""The store as SQL: a view for each stored table, and the public views over those."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from event_detection.database import Database, connect, quote_name, quote_text, sql_text
from event_detection.store.manifest import Part, Snapshot, read_manifest
from event_detection.store.schema import TABLES

# In the order in which they build on each other.
VIEWS = (
    "pair_counts",
    "boxes",
    "timeline",
    "events",
    "event_aliases",
    "event_snippets",
    "event_examples",
    "event_places",
    "event_tags",
    "rejects",
    "runs",
)
# Such a view opens no file until it is read. No tool can list its columns, so it is only for our own queries.
UNCHECKED = "WITH (defer_binding)"


def select_parts(table: str, parts: list[Part], locate: Callable[[str], str]) -> str:
    """A query for these files of a table. `locate` turns a part's path into an SQL expression."""
    if not parts:
        return f"SELECT {TABLES[table].select_list(nulls=True)} WHERE false"
    return f"SELECT * FROM read_parquet([{', '.join(locate(part.path) for part in parts)}], hive_partitioning = false)"


def under(root: Path) -> Callable[[str], str]:
    folder = _without_wildcards(root.resolve().as_posix())
    return lambda path: quote_text(f"{folder}/{path}")


def overlapping(parts: list[Part], start: int | None, stop: int | None) -> list[Part]:
    return [part for part in parts if (start is None or part.last >= start) and (stop is None or part.first < stop)]


def create_views(db: Database, snapshot: Snapshot, locate: Callable[[str], str], since: int | None = None) -> None:
    """With `since`, rows before that time are left out, so that a query of recent days stays cheap."""
    views = {}
    for table in TABLES:
        parts = overlapping(snapshot.tables.get(table, []), since, None)
        query = select_parts(table, parts, locate)
        if parts and since is not None:
            query += f" WHERE {quote_name(TABLES[table].time_column)} >= make_timestamptz({int(since)})"
        views[f"stored.{table}"] = query
    views["stored.events"] = "FROM stored.closed_events UNION ALL FROM stored.open_events"
    views["snippets"] = _snippets_with_fields(snapshot.fields)
    views |= {view: sql_text(f"views/{view}") for view in VIEWS}
    options = "" if since is None else UNCHECKED
    statements = ["CREATE SCHEMA IF NOT EXISTS stored", sql_text("views/macros")]
    statements += [f"CREATE OR REPLACE VIEW {name} {options} AS {query}\n" for name, query in views.items()]
    if since is None:
        statements.append(sql_text("views/comments"))
    db.connection.execute(";".join(statements))


@contextmanager
def open_views(root: Path) -> Iterator[Database]:
    """The last complete run. It takes no lock and writes nothing to the store."""
    snapshot = read_manifest(root).published
    with connect() as db:
        create_views(db, snapshot, under(root))
        yield db


def _without_wildcards(path: str) -> str:
    return "".join(f"[{character}]" if character in "*?[" else character for character in path)


def _snippets_with_fields(fields: dict[str, str]) -> str:
    """The inputs' other fields are stored as one JSON object, and shown as columns."""
    taken = set(TABLES["snippets"].columns)
    columns = ["* REPLACE (CAST(extra AS JSON) AS extra)"]
    for name, kind in sorted(fields.items()):
        # SQL names ignore case. A field that has no column is still in `extra`.
        if name and name.lower() not in taken:
            taken.add(name.lower())
            pointer = quote_text("/" + name.replace("~", "~0").replace("/", "~1"))
            extract = "json_extract_string" if kind == "VARCHAR" else "json_extract"
            columns.append(f"TRY_CAST({extract}(extra, {pointer}) AS {kind}) AS {quote_name(name)}")
    return f"SELECT {', '.join(columns)} FROM stored.snippets"
