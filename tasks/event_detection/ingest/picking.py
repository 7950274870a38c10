"""Turns a mapping into the query that picks each role's value out of `batch`.

This is the only SQL that is put together in Python, since the fields differ from file to file. What is then done
with the values is in sql/ingest/stage_records.sql.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

import pyarrow as pa

from event_detection.database import quote_name, quote_text
from event_detection.ingest.formats import ROLES, Export, Field, FieldPath, Role, Template, split_path
from event_detection.ingest.mapping import Mapping

MARKUP_SQL = {
    "": "{0}",
    "html": "html_text({0})",
    "entities": "decode_entities({0})",
    "escaped": "replace(replace(replace({0}, '&lt;', '<'), '&gt;', '>'), '&amp;', '&')",
}
JOINED_PIECES = (
    "array_to_string([coalesce(piece ->> 'text', piece ->> '$') FOR piece IN json_extract({0}, '$[*]')], '')"
)


class Picker(ABC):
    # The fields that go into `extra`.
    others: Sequence[str]

    def __init__(self, mapping: Mapping, export: Export | None) -> None:
        self.mapping = mapping
        self.export = export

    def typed(self, batch: pa.Table) -> pa.Table:
        """The batch as `query` takes it."""
        return batch

    @abstractmethod
    def query(self) -> str:
        """Gives source_no, position, a text for each role, instant, is_skipped, extra and flaw."""

    @abstractmethod
    def cells_query(self, names: list[str]) -> str:
        """Gives source_no, name, value and is_json for each value of these fields."""

    @abstractmethod
    def _value(self, path: FieldPath) -> str:
        """A field as text; lists and objects as JSON."""

    @abstractmethod
    def _is_nested(self, path: FieldPath) -> str:
        """Whether a field is a list or an object."""

    def _roles(self, **ready: str) -> str:
        columns = {role: ready.get(role) or self._role(role) for role in ROLES} | {"is_skipped": self._is_skipped()}
        return ", ".join(f"{value} AS {quote_name(name)}" for name, value in columns.items())

    def _role(self, role: Role) -> str:
        templates = self.mapping.of(role)
        # Where there is a choice, an empty field is passed over.
        is_choice = bool(self.export) or len(templates) > 1
        choices = [self._template(template, role, is_choice) for template in templates]
        if role == "text" and is_choice:
            # An empty text is a skip, and only a missing one is a reject.
            choices += [f"left({self._text(Field(path))}, 0)" for path in self.mapping.paths("text")]
        return f"coalesce({', '.join(choices)})" if choices else "NULL::VARCHAR"

    def _template(self, template: Template, role: Role, is_choice: bool) -> str:
        blanks = _texts(["", *(self.export.blank if self.export else ())])
        parts = []
        for part in template:
            if isinstance(part, str):
                parts.append(quote_text(part))
            elif part.required_value:
                parts.append(f"if({self._value(part.path)} = {quote_text(part.required_value)}, '', NULL)")
            else:
                value = self._text(part) if role == "text" else self._items(part.path)
                parts.append(f"unless_blank({value}, [{blanks}])" if is_choice else value)
        return " || ".join(parts)

    def _text(self, field: Field) -> str:
        value, is_nested = self._value(field.path), self._is_nested(field.path)
        if field.markup == "pieces":
            return f"if({is_nested}, {JOINED_PIECES.format(value)}, {value})"
        return MARKUP_SQL[field.markup].format(f"if({is_nested}, NULL, {value})")

    def _items(self, path: FieldPath) -> str:
        """As `_value`, but a path with `*` gives a JSON list."""
        if "*" not in path[1:]:
            return self._value(path)
        start = path.index("*", 1)
        steps = "".join("[*]" if step == "*" else "." + json.dumps(step, ensure_ascii=False) for step in path[start:])
        found = f"json_extract(try_cast({self._value(path[:start])} AS JSON), {quote_text('$' + steps)})"
        return f"nullif(to_json({found})::VARCHAR, '[]')"

    def _is_skipped(self) -> str:
        def has(dotted: str, values: list[str]) -> str:
            test = "IS NOT NULL" if "*" in values else f"IN ({_texts(values) or 'NULL'})"
            return f"coalesce({self._value(split_path(dotted))} {test}, FALSE)"

        skip, only = (self.export.skip, self.export.only) if self.export else ({}, {})
        tests = [has(*rule) for rule in skip.items()] + [f"NOT {has(*rule)}" for rule in only.items()]
        return " OR ".join(tests) or "FALSE"


class JsonPicker(Picker):
    """For a batch whose column c0 holds each record as JSON, which is parsed once for all its roles."""

    def __init__(self, mapping: Mapping, export: Export | None, has_broken: bool, others: Sequence[str] = ()) -> None:
        super().__init__(mapping, export)
        self.others = others
        self._pointers: dict[str, int] = {}
        record = "if(json_valid(c0), c0, NULL)" if has_broken else "c0"
        if mapping.root is not None:
            record = f"json_extract({record}, {quote_text(_pointer((mapping.root,)))})::VARCHAR"
        flaw = "json_flaw(c0)" if has_broken else "NULL::VARCHAR"
        self.records_query = f"SELECT source_no, position, {record} AS body, {flaw} AS flaw FROM batch"

    def query(self) -> str:
        roles = self._roles()
        removal = quote_text(json.dumps(dict.fromkeys(sorted(self.mapping.used_names()))))
        extra = f"nullif(json_merge_patch(body, {removal})::VARCHAR, '{{}}')" if self.others else "NULL::VARCHAR"
        return f"""
            SELECT source_no, position, {roles}, NULL::TIMESTAMPTZ AS instant, {extra} AS extra, flaw
            FROM (SELECT *, {self._found()} AS found FROM ({self.records_query}))"""

    def cells_query(self, names: list[str]) -> str:
        pointers = _texts(_pointer((name,)) for name in names)
        return f"""
            SELECT source_no, unnest([{_texts(names)}]) AS name,
                unnest(json_extract(body, [{pointers}]))::VARCHAR AS value, TRUE AS is_json
            FROM ({self.records_query})"""

    def _found(self) -> str:
        """All that `_value` was asked for."""
        return f"json_extract_string(body, [{_texts(self._pointers)}])"

    def _value(self, path: FieldPath) -> str:
        return f"found[{self._pointers.setdefault(_pointer(path), len(self._pointers) + 1)}]"

    def _is_nested(self, path: FieldPath) -> str:
        # The first test spares nearly all records a second parse.
        value, kind = self._value(path), f"json_type(body, {quote_text(_pointer(path))})"
        return f"if({value} ^@ '[' OR {value} ^@ '{{', {kind} <> 'VARCHAR', FALSE)"


class ExactJsonPicker(JsonPicker):
    """Its query fails unless each record has just the mapped fields, so no search for other keys need go before it."""

    def __init__(self, mapping: Mapping) -> None:
        super().__init__(mapping, export=None, has_broken=False)

    @staticmethod
    def suits(mapping: Mapping) -> bool:
        """The fields must be those of one STRUCT, whose names are not empty and differ in more than case."""
        names = {name.lower() for name in mapping.used_names() if name and name.isprintable()}
        return not mapping.export and mapping.root is None and len(names) == len(mapping.paths(*ROLES))

    def typed(self, batch: pa.Table) -> pa.Table:
        """This spares a parse. The cast still reports a broken record, before any function can take it for JSON."""
        return batch.set_column(0, batch.field(0).with_metadata({"ARROW:extension:name": "arrow.json"}), batch[0])

    def _found(self) -> str:
        fields = ", ".join(f"{quote_name(name)} VARCHAR" for name in sorted(self.mapping.used_names()))
        return f"CAST(body AS STRUCT({fields}))"

    def _value(self, path: FieldPath) -> str:
        return f"found[{quote_text(path[0])}]"


class TablePicker(Picker):
    """For a batch with the columns c0, c1 and so on, which stand for those of `schema`."""

    def __init__(self, mapping: Mapping, export: Export | None, schema: pa.Schema, is_sheet: bool) -> None:
        super().__init__(mapping, export)
        self._schema = schema
        self._is_sheet = is_sheet
        self._columns = {name: f"c{index}" for index, name in enumerate(schema.names)}
        used = {self._locate(path)[0] for path in mapping.paths(*ROLES) if not self._locate(path)[1]}
        self.others = [name for name in schema.names if name not in used]

    def query(self) -> str:
        instant = self._typed_time()
        roles = self._roles(time="NULL::VARCHAR") if instant else self._roles()
        pairs = ", ".join(f"{quote_text(name)}, {self._other(name)}" for name in self.others)
        is_blank = "FALSE"
        if self._is_sheet:
            cells = ", ".join(self._columns.values())
            is_blank = f"if(coalesce(c0, '') < '!', regexp_full_match(concat({cells}), '\\s*'), FALSE)"
        return f"""
            SELECT source_no, position, {roles}, {instant or "NULL"}::TIMESTAMPTZ AS instant,
                {f"json_object({pairs})" if pairs else "NULL"}::VARCHAR AS extra, if({is_blank}, 'blank', NULL) AS flaw
            FROM batch"""

    def cells_query(self, names: list[str]) -> str:
        columns = ", ".join(self._columns[name] for name in names)
        return f"""
            SELECT source_no, unnest([{_texts(names)}]) AS name, unnest([{columns}]) AS value, FALSE AS is_json
            FROM batch"""

    def _typed_time(self) -> str | None:
        """The time's column, if it need not be read from text."""
        paths = self.mapping.paths("time", "clock")
        name, rest = self._locate(paths[0]) if len(paths) == 1 else (None, ())
        is_typed = name is not None and not rest and pa.types.is_timestamp(self._schema.field(name).type)
        return self._columns[name] if name and is_typed else None

    def _other(self, name: str) -> str:
        return f"nullif({self._columns[name]}, '')" if self._is_sheet else self._columns[name]

    def _locate(self, path: FieldPath) -> tuple[str | None, FieldPath]:
        """The column that holds a path, and the way on from there. Flattened exports have dots in their names."""
        for length in range(len(path), 0, -1):
            if (name := ".".join(path[:length])) in self._columns:
                return name, path[length:]
        return None, ()

    def _value(self, path: FieldPath) -> str:
        name, rest = self._locate(path)
        if name is None:
            return "NULL::VARCHAR"
        column = self._columns[name]
        kind = self._schema.field(name).type
        if self._is_sheet:
            column = f"coalesce({column}, '')"
        elif pa.types.is_nested(kind):
            column = f"to_json({column})"
        elif pa.types.is_binary(kind) or pa.types.is_large_binary(kind):
            column = f"try(decode({column}))"
        return f"(try_cast({column} AS JSON) ->> {quote_text(_pointer(rest))})" if rest else f"{column}::VARCHAR"

    def _is_nested(self, path: FieldPath) -> str:
        name, rest = self._locate(path)
        return str(name is not None and not rest and pa.types.is_nested(self._schema.field(name).type))


def _pointer(path: FieldPath) -> str:
    return "".join("/" + step.replace("~", "~0").replace("/", "~1") for step in path)


def _texts(texts: Iterable[str]) -> str:
    """As SQL, with commas between. A query cannot hold a NUL, so a key with one gets no column."""
    return ", ".join(quote_text(text.replace("\0", "")) for text in texts)
