"""API responses, whose records refer to authors and other posts elsewhere in the same response."""

import json
from collections.abc import Iterator
from typing import Any

from event_detection.ingest.chunks import Rows
from event_detection.ingest.formats import Page, split_path
from event_detection.ingest.readers.json_records import Splitter, json_rows
from event_detection.ingest.samples import parse_json, value_at


def split_pages(split: Splitter, page: Page, blocks: Iterator[bytes]) -> Iterator[Rows]:
    """Records are numbered through all pages, and a broken page counts as one."""
    done = 0
    for rows in split(blocks):
        texts: list[str] = []
        for text in rows.table.column(0).to_pylist():
            response = parse_json(text)
            texts += map(json.dumps, _records_of(response, page)) if isinstance(response, dict) else [text]
        records = json_rows(texts, done)
        done += len(texts)
        records.rejects = [(done + number, reason) for number, (_, reason) in enumerate(rows.rejects, 1)]
        done += len(rows.rejects)
        yield records


def _records_of(response: dict[str, Any], page: Page) -> list[Any]:
    records = _as_list(value_at(response, split_path(page.records)))
    for lookup in page.lookups:
        items = _as_list(value_at(response, split_path(lookup.among)))
        by_id = {str(item.get("id")): item for item in items if isinstance(item, dict)}
        id_path, target = split_path(lookup.id), split_path(lookup.into)
        for record in records:
            if item := by_id.get(str(value_at(record, id_path))):
                if isinstance(present := value_at(record, target), dict):
                    present.update(item | present)
                elif isinstance(parent := value_at(record, target[:-1]), dict):
                    parent[target[-1]] = item
    return records


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
