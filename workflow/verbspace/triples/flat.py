"""Stored clauses as flat columns, with their sentences and their documents' metadata."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.corpus.documents import TYPES, MetadataReader
from verbspace.corpus.findings import Metadata
from verbspace.corpus.sources import printable
from verbspace.data.clauses import RELATIONS_OF_ROLE
from verbspace.data.columns import Words
from verbspace.data.sentences import TEXT_COLUMNS, concatenated, texts_of

# Stands between the words of a role that has several, as in "rice|bean".
BETWEEN = "|"
# Before a document's column that has the name of one of ours.
CLASH_PREFIX = "meta_"

FIRST_COLUMNS = {
    "subject": pa.string(),
    "verb": pa.string(),
    "object": pa.string(),
    "negated": pa.bool_(),
    "modal": pa.string(),
    "voice": pa.string(),
    "text": pa.string(),
}
LAST_COLUMNS = {
    **dict.fromkeys(("indirect_object", "oblique", "tense", "governor"), pa.string()),
    **{f"{role}_kind": pa.string() for role in RELATIONS_OF_ROLE},
    **{f"{part}_{edge}": pa.int32() for part in ("verb", *RELATIONS_OF_ROLE) for edge in ("start", "end")},
    **dict.fromkeys(("folder", "file_name", "path"), pa.string()),
    **dict.fromkeys(("document", "line"), pa.int64()),
}
OWN_COLUMNS = FIRST_COLUMNS | LAST_COLUMNS
PATH_COLUMNS: dict[str, Callable[[Path], str]] = {
    "folder": lambda path: printable(Path(path.parent.name)) if path.parent.name else "",
    "file_name": lambda path: printable(Path(path.name)),
    "path": printable,
}


def shown_names(columns: Collection[str], own: Collection[str]) -> list[str]:
    """For columns of metadata, in a table that has some of its `own`."""
    names = []
    for name in columns:
        shown = name
        while shown in own or (shown != name and shown in columns):
            shown = CLASH_PREFIX + shown
        names.append(shown)
    return names


class Origins:
    """Where clauses come from. `paths` has each file under its group and number; `documents` is the stored table.

    `columns` has the type of each column of metadata.
    """

    def __init__(
        self, paths: Mapping[tuple[int, int], Path], documents: Path | None, columns: Mapping[str, str]
    ) -> None:
        self.paths = paths
        self._reader = MetadataReader(documents) if documents else None
        # Each column of metadata, under the name that it is shown with.
        self.stored_names = dict(zip(shown_names(columns, {*OWN_COLUMNS, "count"}), columns, strict=True))
        self.types = {shown: TYPES[columns[name]] for shown, name in self.stored_names.items()}

    @property
    def schema(self) -> pa.Schema:
        return pa.schema(FIRST_COLUMNS | self.types | LAST_COLUMNS)

    def metadata(self, group: int, file: int, document: int) -> Metadata:
        """To be asked in the order of the corpus."""
        return self._reader.of((group, file, document)) if self._reader else {}


class Fillers:
    """The arguments that have one role. `bounds` says where each clause's start, and where the last one's end."""

    def __init__(self, clauses: pa.Table, role: str) -> None:
        lists = clauses["arguments"].combine_chunks()
        arguments = lists.flatten()
        rows = np.flatnonzero(Words.of(arguments.field("role")).among([role]))
        self.arguments = arguments.take(rows)
        self.clause = lists.value_parent_indices().to_numpy()[rows]
        self.bounds = np.searchsorted(self.clause, np.arange(len(clauses) + 1))

    def joined(self, values: pa.Array) -> pa.Array:
        return pc.binary_join(pa.ListArray.from_arrays(self.bounds, values), BETWEEN)

    def field(self, name: str) -> pa.Array:
        return self.arguments.field(name).cast(pa.string())

    def with_prepositions(self) -> pa.Array:
        return pc.ascii_ltrim_whitespace(concatenated(self.field("preposition"), self.field("word"), between=" "))

    def edge(self, name: str) -> pa.Array:
        """The `start` of each clause's first, or the `end` of its last. Null where it has none."""
        rows = self.bounds[:-1] if name == "start" else self.bounds[1:] - 1
        return self.arguments.field(name).take(pa.array(rows, mask=np.diff(self.bounds) == 0))


class FlatClauses:
    """Stored clauses of one group, in order. `parses` gives columns of their sentences' tokens."""

    def __init__(
        self, clauses: pa.Table, parses: Callable[[list[str]], pa.Table], group: int, origins: Origins
    ) -> None:
        self.clauses = clauses
        self.parses = parses
        self.group = group
        self.origins = origins
        self._fillers: dict[str, Fillers] = {}

    def fillers(self, role: str) -> Fillers:
        if role not in self._fillers:
            self._fillers[role] = Fillers(self.clauses, role)
        return self._fillers[role]

    def where(self, is_kept: np.ndarray) -> FlatClauses:
        kept = FlatClauses(self.clauses.filter(is_kept), self.parses, self.group, self.origins)
        if "_documents" in vars(self):
            # The metadata cannot be read a second time.
            metadata, rows = self._documents
            kept._documents = metadata, rows[is_kept]
        return kept

    @cached_property
    def _documents(self) -> tuple[list[Metadata], np.ndarray]:
        """The metadata of each document, and each clause's place in that list."""
        files = self.clauses["file"].to_numpy()
        documents = self.clauses["document"].to_numpy()
        is_first = (np.diff(files, prepend=-1) != 0) | (np.diff(documents, prepend=-1) != 0)
        keys = zip(files[is_first].tolist(), documents[is_first].tolist(), strict=True)
        return [self.origins.metadata(self.group, *key) for key in keys], np.cumsum(is_first) - 1

    def _metadata_column(self, name: str) -> pa.Array:
        metadata, rows = self._documents
        stored_name = self.origins.stored_names[name]
        values = pa.array([each.get(stored_name) for each in metadata], pa.string())
        return values.cast(self.origins.types[name]).take(rows)

    def _path_column(self, name: str) -> pa.Array:
        files, rows = np.unique(self.clauses["file"].to_numpy(), return_inverse=True)
        values = [PATH_COLUMNS[name](self.origins.paths[self.group, file]) for file in files.tolist()]
        return pa.array(values, pa.string()).take(rows)

    def column(self, name: str) -> pa.Array:
        part, _, aspect = name.rpartition("_")
        if name in self.origins.types:
            return self._metadata_column(name)
        if name in PATH_COLUMNS:
            return self._path_column(name)
        if name == "text":
            return texts_of(self.clauses["sentence"].to_numpy(), self.parses(TEXT_COLUMNS))
        if name in RELATIONS_OF_ROLE:
            fillers = self.fillers(name)
            return fillers.joined(fillers.with_prepositions() if name == "oblique" else fillers.field("word"))
        if part in RELATIONS_OF_ROLE:
            fillers = self.fillers(part)
            return fillers.joined(fillers.field("kind")) if aspect == "kind" else fillers.edge(aspect)
        return self.clauses[aspect if part == "verb" else name].cast(OWN_COLUMNS[name]).combine_chunks()

    def table(self, names: Sequence[str]) -> pa.Table:
        return pa.table({name: self.column(name) for name in names})


class ClauseSource(Protocol):
    """Corpus files, or a finished run."""

    def origins(self, with_metadata: bool) -> Origins: ...

    def batches(self, origins: Origins) -> Iterator[FlatClauses]: ...

    def spellings(self, typed: str, word_class: str) -> set[str]:
        """The words of its tables that a user may mean."""
