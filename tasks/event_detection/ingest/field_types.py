"""The SQL types of an input's other fields."""

import pyarrow as pa

# Kinds of value, one bit each, as sql/ingest/field_kinds.sql reports them.
WHOLE, FRACTION, TRUTH, OBJECT, TEXT, MOMENT, DAY = (1 << bit for bit in range(7))

SQL_TYPES = {
    WHOLE: "BIGINT",
    FRACTION: "DOUBLE",
    WHOLE | FRACTION: "DOUBLE",
    TRUTH: "BOOLEAN",
    MOMENT: "TIMESTAMPTZ",
    DAY: "DATE",
}


def sql_type(kinds: int) -> str:
    """The narrowest type that holds all these kinds of value."""
    return SQL_TYPES.get(kinds, "VARCHAR")


def kind_of(column: pa.DataType) -> int:
    tests = {
        WHOLE: pa.types.is_integer(column) and column != pa.uint64(),
        FRACTION: pa.types.is_floating(column),
        TRUTH: pa.types.is_boolean(column),
        MOMENT: pa.types.is_timestamp(column),
        DAY: pa.types.is_date(column),
    }
    return next((kind for kind, holds in tests.items() if holds), TEXT)
