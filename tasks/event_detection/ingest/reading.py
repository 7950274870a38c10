"""Reads inputs into the temporary tables `incoming` and `incoming_rejects`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa

from event_detection.database import Database, quote_name, quote_text
from event_detection.settings.input import InputSettings


@dataclass
class SourceReport:
    name: str
    format: str = ""
    # Snippets, skips and rejects together.
    records: int = 0
    skipped: int = 0
    rejected: int = 0
    # The DuckDB type of each key in `extra`.
    fields: dict[str, str] = field(default_factory=dict)
    error: str | None = None


def read_inputs(
    db: Database,
    sources: Sequence[Path | pa.Table],
    settings: InputSettings,
    *,
    require_time: bool = True,
    keep_going: bool = False,
) -> list[SourceReport]:
    run = db.connection.execute
    run("""CREATE OR REPLACE TEMP TABLE incoming (source_no INTEGER, position BIGINT, snippet_id BIGINT,
        source_id VARCHAR, timestamp TIMESTAMPTZ, content VARCHAR, author VARCHAR, reposts BIGINT, followers BIGINT,
        tags VARCHAR[], mentions VARCHAR[], extra VARCHAR);
        CREATE OR REPLACE TEMP TABLE incoming_rejects (source_no INTEGER, file VARCHAR, position BIGINT, reason VARCHAR)""")
    reports = []
    for number, source in enumerate(sources):
        if isinstance(source, Path):
            reader = {".parquet": "read_parquet", ".csv": "read_csv"}.get(source.suffix, "read_json")
            scan = f"{reader}({quote_text(str(source))})"
        else:
            db.connection.register("given", source)
            scan = "given"
        types = {row[0]: row[1] for row in run(f"DESCRIBE FROM {scan}").fetchall()}
        names = {name.lower(): name for name in types}

        def take(*usual: str) -> str:
            return next((quote_name(names.pop(each)) for each in usual if each in names), "NULL")

        kinds = {quote_name(name): kind for name, kind in types.items()}
        time, text = take("timestamp", "time", "created_at", "date"), take("content", "text", "title", "body")
        time = f"to_timestamp({time})" if kinds.get(time, "").endswith(("INT", "DOUBLE")) else f"{time}::TIMESTAMPTZ"
        tags = take("tags", "hashtags")
        tags = f"regexp_extract_all({tags}, '[^<>|, ]+')" if kinds.get(tags) == "VARCHAR" else tags
        columns = f"""{take("id", "source_id")}::VARCHAR AS i, {time} AS t, {text} AS c, {take("author", "user")}::VARCHAR AS a,
            {take("reposts", "retweets")} AS r, {take("followers")} AS f, {tags} AS g, {take("mentions")} AS m"""
        extra = f"to_json(struct_pack({', '.join(map(quote_name, names.values()))}))" if names else "NULL"
        count = run(f"""INSERT INTO incoming SELECT {number}, p, (md5_number(concat_ws(chr(31), i, epoch_us(t), c, a,
            row_number() OVER (PARTITION BY i, t, c, a))) >> 65)::BIGINT, i, t, c, a, r, f, g, m, e
            FROM (SELECT row_number() OVER () AS p, {columns}, {extra} AS e FROM {scan}) WHERE c IS NOT NULL""").fetchall()
        name = str(source) if isinstance(source, Path) else "table"
        reports.append(SourceReport(name, "table", count[0][0], fields={each: types[each] for each in names.values()}))
    return reports
