"""What is known of each document of the index: its file, and its metadata."""

from collections.abc import Collection
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.index.concordance import Concordance
from verbspace.index.strings import starts_of
from verbspace.io.arrow import number_array, string_array
from verbspace.io.errors import unknown
from verbspace.io.tables import open_table, read_notes, read_table, read_tables
from verbspace.triples.flat import PATH_COLUMNS, Origins, shown_names

CACHED_GROUPS = 16


def source_paths(corpus_files: Path) -> dict[tuple[int, int], Path]:
    """Each corpus file, under its group and its number there. A stored path may start from the run's folder."""
    run_folder = corpus_files.parent.parent
    files = read_table(corpus_files).to_pylist()
    return {(row["group"], row["file"]): run_folder / row["path"] / (row.get("member") or "") for row in files}


class Documents:
    """The columns have the names and types that they have among a run's clauses."""

    def __init__(self, index: Concordance, corpus_files: Path, metadata: Path) -> None:
        self.records = index.arrays["documents"]
        self._metadata = metadata
        self._origins = Origins(source_paths(corpus_files), None, dict(read_notes(metadata)["columns"]))
        self.types = self._origins.types
        self._group = lru_cache(CACHED_GROUPS)(self._read_group)

    def names_beside(self, own: Collection[str]) -> list[str]:
        """Those of the columns, in a table that has these of its own."""
        return shown_names(self.types, own)

    def path(self, document: int) -> Path:
        group, file, _ = self.records[document].tolist()
        return self._origins.paths[group, file]

    @cached_property
    def _group_starts(self) -> np.ndarray:
        layout = open_table(self._metadata).metadata
        return starts_of([layout.row_group(group).num_rows for group in range(layout.num_row_groups)])

    def _read_group(self, group: int) -> pa.ChunkedArray:
        return open_table(self._metadata).read_row_group(group, ["metadata"], use_threads=False)["metadata"]

    def metadata(self, document: int) -> list[str | int | float | None]:
        """A value for each of `types`."""
        row = self.records[document]["row"]
        stored = {}
        if row >= 0:
            group = int(np.searchsorted(self._group_starts, row, "right")) - 1
            stored = dict(self._group(group)[row - self._group_starts[group]].as_py())
        texts = [stored.get(name) for name in self._origins.stored_names.values()]
        kinds = [{pa.int64(): int, pa.float64(): float}.get(kind, str) for kind in self.types.values()]
        return [None if text is None else kind(text) for text, kind in zip(texts, kinds, strict=True)]

    def _path_column(self, name: str) -> pa.Array:
        _, firsts, files = np.unique(self.records[["group", "file"]], return_index=True, return_inverse=True)
        return string_array([PATH_COLUMNS[name](self.path(first)) for first in firsts]).take(number_array(files))

    def column(self, name: str) -> pa.Array:
        """A value for each document, or null."""
        if name in PATH_COLUMNS:
            return self._path_column(name)
        if name not in self.types:
            raise unknown("column of the documents:", name, [*self.types, *PATH_COLUMNS])
        key = pa.scalar(self._origins.stored_names[name])
        groups = [pc.map_lookup(each["metadata"], key, "first") for each in read_tables(self._metadata, ["metadata"])]
        values = pa.chunked_array([chunk for group in groups for chunk in group.chunks], pa.string())
        rows = np.ascontiguousarray(self.records["row"])
        return values.take(pa.array(rows, mask=rows < 0)).cast(self.types[name]).combine_chunks()
