"""Runs a user's SQL, which may read anything and change no file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import duckdb
from duckdb import StatementType

from event_detection.database import Database, legible_errors
from event_detection.errors import UserError

# The database is in memory, so what CREATE makes is gone with it. MULTI is a PIVOT.
HARMLESS = {
    StatementType.SELECT,
    StatementType.EXPLAIN,
    StatementType.CREATE,
    StatementType.PRAGMA,
    StatementType.MULTI,
}
EXPLAIN = r"(?is)^.*?\bEXPLAIN\b\s*(ANALY[SZ]E\b|\(\s*(ANALY[SZ]E|FORMAT)[^)]*\))?"


def run_query(db: Database, sql: str, parameters: Any = None) -> duckdb.DuckDBPyRelation:
    """The result of the last statement. Rows are computed as they are read, so read them within `sql_mistakes`."""
    statements = db.connection.extract_statements(sql)
    if not statements:
        raise UserError("The query is empty. Try: SELECT * FROM events")
    # EXPLAIN ANALYZE runs what it explains.
    explained = [re.sub(EXPLAIN, "", each.query) for each in statements if each.type == StatementType.EXPLAIN]
    statements += [each for query in explained for each in db.connection.extract_statements(query)]
    if any(statement.type not in HARMLESS for statement in statements):
        raise UserError("Queries only read the store. To save a result, use `apollo query -o FILE`.")
    result: duckdb.DuckDBPyRelation | None = db.connection.sql(sql, params=parameters)
    if result is None:
        raise UserError("Nothing that a query creates is kept. End it with a SELECT.")
    return result


@contextmanager
def sql_mistakes() -> Iterator[None]:
    try:
        with legible_errors():
            yield
    except duckdb.Error as error:
        cause = [line for line in str(error).partition("\nLINE ")[0].splitlines() if line.strip()]
        raise UserError("\n".join(line[:300] for line in cause[:2])) from error
