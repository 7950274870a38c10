"""The stored tables. `sql/views/` builds the public views on them."""

from dataclasses import dataclass

from event_detection.database import quote_name


@dataclass(frozen=True)
class Table:
    # The column by which files are pruned, and by which a replay cuts the table back.
    time_column: str
    columns: dict[str, str]

    def select_list(self, *, nulls: bool = False) -> str:
        """Every column in its stored type, so that all files of a table agree."""
        return ", ".join(
            f"CAST({'NULL' if nulls else quote_name(name)} AS {kind}) AS {quote_name(name)}"
            for name, kind in self.columns.items()
        )


def _by_window(**columns: str) -> Table:
    return Table("window_start", {"window_start": "TIMESTAMPTZ"} | columns)


def _log(**columns: str) -> Table:
    return Table("recorded_at", {"recorded_at": "TIMESTAMPTZ"} | columns)


# `window_start` is the window in which the event closed, or the last one tracked.
EVENTS = _by_window(
    event_id="VARCHAR",
    first_seen="TIMESTAMPTZ",
    last_seen="TIMESTAMPTZ",
    detected_at="TIMESTAMPTZ",
    status="VARCHAR",
    snippets="BIGINT",
    keywords="VARCHAR[]",
    headline="VARCHAR",
    summary="VARCHAR",
    score="DOUBLE",
    merged_ids="VARCHAR[]",
    examples="BIGINT[]",
    places="STRUCT(name VARCHAR, geonameid BIGINT, lat DOUBLE, lon DOUBLE, country VARCHAR,"
    " is_main BOOLEAN, confidence DOUBLE)[]",
    tags="STRUCT(tag VARCHAR, confidence DOUBLE)[]",
)

# What follows from the snippets and the settings alone.
DERIVED = {
    "pair_counts": _by_window(word_a="VARCHAR", word_b="VARCHAR", snippets="BIGINT"),
    "boxes": _by_window(word_a="VARCHAR", word_b="VARCHAR", event_id="VARCHAR"),
    "timeline": _by_window(
        window_end="TIMESTAMPTZ",
        event_id="VARCHAR",
        new_snippets="BIGINT",
        total_snippets="BIGINT",
        keywords="VARCHAR[]",
        score="DOUBLE",
    ),
    "memberships": _by_window(event_id="VARCHAR", snippet_id="BIGINT", joined="BOOLEAN"),
    "closed_events": EVENTS,
    "open_events": EVENTS,
}

TABLES = DERIVED | {
    "snippets": Table(
        "timestamp",
        {
            "snippet_id": "BIGINT",
            "source_id": "VARCHAR",
            "timestamp": "TIMESTAMPTZ",
            "content": "VARCHAR",
            "author": "VARCHAR",
            "reposts": "BIGINT",
            "followers": "BIGINT",
            "tags": "VARCHAR[]",
            "mentions": "VARCHAR[]",
            "extra": "VARCHAR",
        },
    ),
    "rejects": _log(file="VARCHAR", position="BIGINT", reason="VARCHAR"),
    "inbox_files": _log(file="VARCHAR", size="BIGINT", modified_ns="BIGINT", error="VARCHAR"),
    # `version` is a file's path, size and time of change.
    "readings": _log(version="VARCHAR", settings="VARCHAR", snippets="BIGINT"),
    "runs": _log(
        run_id="BIGINT",
        interval_start="TIMESTAMPTZ",
        interval_end="TIMESTAMPTZ",
        detector="VARCHAR",
        rebuilt="BOOLEAN",
        files="BIGINT",
        records="BIGINT",
        new_snippets="BIGINT",
        duplicates="BIGINT",
        skipped="BIGINT",
        rejected="BIGINT",
        events="BIGINT",
        ingest_seconds="DOUBLE",
        track_seconds="DOUBLE",
        publish_seconds="DOUBLE",
    ),
}
