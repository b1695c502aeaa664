"""Long Arrow tables as TSV or JSON, a piece at a time."""

import json
from collections.abc import Iterable, Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from verbspace.io.tsv import FORMULA_SIGNS, guarded, tsv

ROWS_AT_ONCE = 1 << 14


def _pieces(tables: Iterable[pa.Table]) -> Iterator[pa.RecordBatch]:
    return (batch for table in tables for batch in table.to_batches(ROWS_AT_ONCE) if len(batch))


def _cells(column: pa.Array) -> pa.Array:
    cells = column.cast(pa.string()).fill_null("")
    if column.type != pa.string():
        return cells
    is_doubtful = pc.is_in(pc.utf8_slice_codeunits(cells, 0, 1), pa.array(FORMULA_SIGNS))
    safe = pa.array(map(guarded, cells.filter(is_doubtful).to_pylist()), pa.string())
    cells = pc.replace_with_mask(cells, is_doubtful, safe)
    needs_quotes = pc.match_substring_regex(cells, '["\t\n\r]')
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(cells.filter(needs_quotes), '"', '""'), '"', "")
    return pc.replace_with_mask(cells, needs_quotes, quoted)


def as_tsv(columns: Sequence[str], tables: Iterable[pa.Table]) -> Iterator[str]:
    yield tsv([guarded(name) for name in columns], [])
    for batch in _pieces(tables):
        lines = pc.binary_join_element_wise(*map(_cells, batch.columns), "\t")
        yield "\n".join(lines.to_pylist()) + "\n"


def as_json(tables: Iterable[pa.Table]) -> Iterator[str]:
    """One array of records."""
    opening = "["
    for batch in _pieces(tables):
        yield opening + json.dumps(batch.to_pylist(), ensure_ascii=False, indent=1)[1:].removesuffix("\n]")
        opening = ","
    yield "[]\n" if opening == "[" else "\n]\n"
