"""The clauses that a user asks for, as tables or as counts of their triples."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.data.columns import matching_rows, truths
from verbspace.data.phrases import SLOTS
from verbspace.io.errors import InputError, unknown
from verbspace.triples.flat import OWN_COLUMNS, ClauseSource, Fillers, FlatClauses, Origins

MIN_ROWS_TO_ADD = 1 << 20


class Selection(NamedTuple):
    """A clause must have one of the `verbs`, one of the `nouns`, and one of each column's values in `where`."""

    verbs: Sequence[str] | None = None
    nouns: Sequence[str] | None = None
    where: Mapping[str, Sequence[object]] = {}


def _require_columns(names: Iterable[str], schema: pa.Schema) -> None:
    for name in names:
        if name not in schema.names:
            raise unknown("column", name, schema.names)


def _typed_values(name: str, values: Sequence[object], kind: pa.DataType) -> pa.Array:
    try:
        return pa.array(map(str, values), pa.string()).cast(kind)
    except pa.ArrowInvalid as error:
        holds = "true or false" if kind == pa.bool_() else "numbers"
        raise InputError(f"The column `{name}` holds {holds}, unlike {', '.join(map(repr, values))}") from error


def _is_among(column: pa.Array | pa.ChunkedArray, values: pa.Array) -> np.ndarray:
    return truths(pc.is_in(column, values))


def _has_noun(clauses: pa.Table, nouns: pa.Array) -> np.ndarray:
    """In any role, as a whole name or as its head."""
    lists = clauses["arguments"].combine_chunks()
    arguments = lists.flatten()
    is_wanted = _is_among(arguments.field("word"), nouns) | _is_among(arguments.field("head"), nouns)
    return np.bincount(lists.value_parent_indices().to_numpy()[is_wanted], minlength=len(clauses)) > 0


def _selected(source: ClauseSource, selection: Selection, origins: Origins) -> Iterator[FlatClauses]:
    def spelled(typed: Sequence[str], word_class: str) -> pa.Array:
        return pa.array([word for each in typed for word in source.spellings(each, word_class)], pa.string())

    verbs = spelled(selection.verbs or (), "verb")
    nouns = spelled(selection.nouns or (), "noun")
    schema = origins.schema
    where = {name: _typed_values(name, values, schema.field(name).type) for name, values in selection.where.items()}
    for batch in source.batches(origins):
        if selection.verbs is not None:
            batch = batch.where(_is_among(batch.column("verb"), verbs))
        if selection.nouns is not None:
            batch = batch.where(_has_noun(batch.clauses, nouns))
        for name, values in where.items():
            batch = batch.where(_is_among(batch.column(name), values))
        if len(batch.clauses):
            yield batch


def clause_tables(source: ClauseSource, selection: Selection) -> tuple[pa.Schema, Iterator[pa.Table]]:
    """In the order of the corpus, a batch at a time."""
    origins = source.origins(with_metadata=True)
    schema = origins.schema
    _require_columns(selection.where, schema)
    return schema, (batch.table(schema.names) for batch in _selected(source, selection, origins))


def _with_every_clause(fillers: Fillers) -> tuple[np.ndarray, pa.Array]:
    """Each word and its clause, in order. A clause that has none gets the empty string."""
    lacking = np.flatnonzero(np.diff(fillers.bounds) == 0)
    clauses = np.append(fillers.clause, lacking)
    order = np.argsort(clauses, kind="stable")
    return clauses[order], pa.concat_arrays([fillers.field("word"), pa.repeat("", len(lacking))]).take(order)


def _triples(batch: FlatClauses, others: Sequence[str]) -> pa.Table:
    """Each subject of a clause with each of its objects."""
    subject_clauses, subjects = _with_every_clause(batch.fillers("subject"))
    object_clauses, objects = _with_every_clause(batch.fillers("object"))
    left, right = matching_rows(subject_clauses, object_clauses)
    triples = batch.table(["verb", *others]).take(subject_clauses[left])
    triples = triples.append_column("subject", subjects.take(left)).append_column("object", objects.take(right))
    has_noun = pc.or_(pc.not_equal(triples["subject"], ""), pc.not_equal(triples["object"], ""))
    return triples.append_column("count", pa.repeat(1, len(triples))).filter(has_noun)


def _added(tables: list[pa.Table], keys: list[str]) -> pa.Table:
    total = pa.concat_tables(table.select([*keys, "count"]) for table in tables)
    return total.group_by(keys, use_threads=False).aggregate([("count", "sum")]).rename_columns([*keys, "count"])


def count_triples(source: ClauseSource, selection: Selection, by: Sequence[str] = ()) -> pa.Table:
    """Most frequent first, within each value of the columns `by`."""
    by = [name for name in dict.fromkeys(by) if name not in (*SLOTS, "negated")]
    columns = [*by, *selection.where]
    origins = source.origins(with_metadata=not OWN_COLUMNS.keys() >= set(columns))
    _require_columns(columns, origins.schema)
    keys = [*SLOTS, "negated", *by]
    total = pa.schema([*map(origins.schema.field, keys), ("count", pa.int64())]).empty_table()
    waiting = []
    for batch in _selected(source, selection, origins):
        waiting.append(_triples(batch, ["negated", *by]))
        # Adding up only once as many rows wait as the total has keeps the whole time linear.
        if sum(map(len, waiting)) > max(MIN_ROWS_TO_ADD, len(total)):
            total = _added([total, *waiting], keys)
            waiting = []
    order = [(name, "descending" if name == "count" else "ascending") for name in (*by, "count", *SLOTS, "negated")]
    return _added([total, *waiting], keys).sort_by(order).select([*SLOTS, "count", "negated", *by])
