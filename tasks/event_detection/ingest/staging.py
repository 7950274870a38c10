"""Gathers the chunks of many files into batches, and puts them in the table `staged`."""

import html
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager

import duckdb
import numpy as np
import pyarrow as pa

from event_detection.arrays import to_arrow, to_strings, to_table
from event_detection.database import Database
from event_detection.ingest import limits
from event_detection.ingest.chunks import Chunk, Form, Rows
from event_detection.ingest.field_types import OBJECT, TEXT, kind_of
from event_detection.ingest.formats import Role
from event_detection.ingest.mapping import Mapper, Mapping, with_usual
from event_detection.ingest.markup import html_text
from event_detection.ingest.picking import ExactJsonPicker, JsonPicker, Picker, TablePicker

BATCH_BYTES = 32 * limits.MB
BATCH_REJECTS = 100_000
# DuckDB gives a thread one slice at a time.
SLICE_ROWS = 16_384
SEPARATORS = r"[<>|,;\[\]]|\s#"
PYTHON_FUNCTIONS = {"html_text": html_text, "decode_entities": html.unescape}

# Each with the number of its source.
Members = list[tuple[int, Rows]]
Batches = dict[tuple[Form, Mapping, pa.Schema], Members]


class Stage:
    """Files with the same layout share a query, since one costs as much as thousands of records."""

    def __init__(self, db: Database, mapper: Mapper, worker: Executor) -> None:
        self._db = db
        self._mapper = mapper
        self._waiting: Batches = defaultdict(list)
        self._waiting_bytes = 0
        self._is_first = True
        self._rejects: list[tuple[int, int, str]] = []
        # Some of their JSON records had other keys, or were broken.
        self._inexact: set[Mapping] = set()
        # For each source, the kinds of value in each of its other fields.
        self.kinds: dict[int, dict[str, int]] = defaultdict(dict)
        # The sources with a column that DuckDB could not take.
        self.errors: dict[int, str] = {}
        self._worker = worker
        db.rows("ingest/create_staged")
        self._running: Future[object] = worker.submit(db.rows, "ingest/macros")

    def add(self, source_no: int, chunk: Chunk) -> None:
        rows = chunk.rows
        self._rejects += [(source_no, *reject) for reject in rows.rejects]
        if len(rows.positions):
            self._waiting[chunk.form, chunk.mapping, rows.table.schema].append((source_no, rows))
            self._waiting_bytes += rows.table.get_total_buffer_size()
        # Large batches are cheaper, but DuckDB should not wait for the first.
        is_full = self._waiting_bytes >= (BATCH_BYTES // 4 if self._is_first else BATCH_BYTES)
        if is_full or len(self._rejects) >= BATCH_REJECTS:
            self._flush()

    def finish(self) -> None:
        self._flush()
        self._running.result()

    def _flush(self) -> None:
        """DuckDB works on one batch while the next is read."""
        self._running.result()
        self._running = self._worker.submit(self._stage, self._waiting, self._rejects)
        self._waiting, self._rejects, self._waiting_bytes = defaultdict(list), [], 0
        self._is_first = False

    def _stage(self, batches: Batches, rejects: list[tuple[int, int, str]]) -> None:
        for (form, mapping, schema), members in batches.items():
            if form is Form.JSON:
                self._stage_json(mapping, members)
            else:
                self._stage_table(form, mapping, schema, members)
        if rejects:
            source_nos, positions, reasons = zip(*rejects, strict=True)
            unreadable = to_table(
                source_no=np.array(source_nos), position=np.array(positions), reason=to_strings(reasons)
            )
            self._db.rows("ingest/stage_rejects", unreadable=unreadable)

    def _stage_json(self, mapping: Mapping, members: Members) -> None:
        if mapping not in self._inexact and ExactJsonPicker.suits(mapping):
            if not self._failure_to_insert(ExactJsonPicker(mapping), members):
                return
            self._inexact.add(mapping)
        batch, export = _join(members), self._mapper.exports.get(mapping.export)
        try:
            keys, has_broken = self._keys(JsonPicker(mapping, export, has_broken=False), batch), False
        except duckdb.InvalidInputException:
            keys, has_broken = self._keys(JsonPicker(mapping, export, has_broken=True), batch), True
        picker = JsonPicker(mapping, export, has_broken, others=sorted(keys - mapping.used_names()))
        if not picker.others:
            self._insert(picker, members)
            return
        kinds = self._field_kinds(picker, members)
        # A field such as `author` may first turn up long after the sample.
        groups: dict[Mapping, Members] = defaultdict(list)
        for source_no, rows in members:
            paths = tuple((name,) for name, kind in kinds[source_no].items() if not kind & OBJECT)
            groups[with_usual(mapping, paths)].append((source_no, rows))
        for completed, group in groups.items():
            self._insert(JsonPicker(completed, export, has_broken, picker.others), group)
            used = completed.used_names()
            for source_no, _ in group:
                self._note_kinds(source_no, {name: kind for name, kind in kinds[source_no].items() if name not in used})

    def _stage_table(self, form: Form, mapping: Mapping, schema: pa.Schema, members: Members) -> None:
        picker = TablePicker(mapping, self._mapper.exports.get(mapping.export), schema, form is Form.SHEET)
        self._insert(picker, members)
        if form is Form.TYPED:
            declared = {name: kind_of(schema.field(name).type) for name in picker.others}
            for source_no, _ in members:
                self._note_kinds(source_no, declared)
        else:
            for source_no, kinds in self._field_kinds(picker, members).items():
                self._note_kinds(source_no, kinds)

    def _keys(self, picker: JsonPicker, batch: pa.Table) -> set[str]:
        with self._view("json_records", picker.records_query, batch):
            return {name for (name,) in self._db.rows("ingest/json_keys", most_fields=limits.FIELDS)}

    def _field_kinds(self, picker: Picker, members: Members) -> dict[int, dict[str, int]]:
        """Of the fields that are not yet known to be text, which no further value can change."""
        known = [self.kinds[source_no] for source_no, _ in members]
        names = [name for name in picker.others if not all(each.get(name, 0) & (TEXT | OBJECT) for each in known)]
        kinds: dict[int, dict[str, int]] = defaultdict(dict)
        if names:
            with self._view("cells", picker.cells_query(names), _join(members)):
                for source_no, name, kind in self._db.rows("ingest/field_kinds"):
                    kinds[source_no][name] = kind
        return kinds

    def _note_kinds(self, source_no: int, kinds: dict[str, int]) -> None:
        known = self.kinds[source_no]
        for name, kind in kinds.items():
            if name in known or len(known) < limits.FIELDS:
                known[name] = known.get(name, 0) | kind

    def _insert(self, picker: Picker, members: Members) -> None:
        if not (error := self._failure_to_insert(picker, members)):
            return
        if len(members) == 1:
            self.errors[members[0][0]] = f"a field cannot be read ({error})."
            return
        # Only the source that is at fault must fail.
        for member in members:
            self._insert(picker, [member])

    def _failure_to_insert(self, picker: Picker, members: Members) -> str | None:
        """Inserts all of the rows, or none."""
        mapping = picker.mapping
        try:
            with self._view("picked", picker.query(), picker.typed(_join(members))):
                self._db.rows(
                    "ingest/stage_records",
                    tag_separators=SEPARATORS + (r"|\s" if mapping.spaced_tags else ""),
                    mention_separators=SEPARATORS + r"|\s@",
                    no_text=_lacking("text", mapping),
                    no_time=_lacking("time", mapping),
                    longest_text=limits.TEXT_BYTES,
                    too_long=limits.TEXT_TOO_LONG,
                    require_time=self._mapper.require_time,
                )
        except (duckdb.NotSupportedError, duckdb.DataError, duckdb.InvalidInputException) as error:
            return str(error).splitlines()[0]
        return None

    @contextmanager
    def _view(self, name: str, query: str, batch: pa.Table) -> Iterator[None]:
        connection = self._db.connection
        functions = [function for function in PYTHON_FUNCTIONS if f"{function}(" in query]
        for function in functions:
            connection.create_function(function, PYTHON_FUNCTIONS[function], ["VARCHAR"], "VARCHAR")
        connection.register("batch", batch)
        try:
            connection.execute(f"CREATE OR REPLACE TEMP VIEW {name} AS {query}")
            yield
        finally:
            connection.execute(f"DROP VIEW IF EXISTS {name}")
            connection.unregister("batch")
            for function in functions:
                connection.remove_function(function)


def _join(members: Members) -> pa.Table:
    """The columns become c0, c1 and so on, since SQL would confuse names that differ only in case."""
    table = pa.concat_tables([rows.table for _, rows in members])
    table = table.rename_columns([f"c{index}" for index in range(table.num_columns)])
    if len(table) < len(members) * SLICE_ROWS // 8:
        table = table.combine_chunks()
    source_nos = np.repeat(
        np.array([number for number, _ in members], np.int32), [len(rows.table) for _, rows in members]
    )
    positions = np.concatenate([rows.positions for _, rows in members])
    table = table.append_column("source_no", to_arrow(source_nos)).append_column("position", to_arrow(positions))
    return pa.Table.from_batches(table.to_batches(SLICE_ROWS))


def _lacking(role: Role, mapping: Mapping) -> str:
    names = [".".join(path) for path in mapping.paths(role)]
    return f"no {role}" if mapping.export else f"no {role} in `{'` or `'.join(names)}`"
