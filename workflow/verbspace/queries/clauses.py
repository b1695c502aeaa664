"""A finished run's stored clauses."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from verbspace.data.clauses import CLAUSES
from verbspace.data.words import without_mark
from verbspace.index.documents import source_paths
from verbspace.io.tables import open_table, read_notes, read_tables
from verbspace.queries.folder import RunFolder, has_artifact
from verbspace.queries.sentences import stored_parses
from verbspace.triples.flat import FlatClauses, Origins
from verbspace.triples.listing import Selection

DOCUMENTS = "corpus/documents.parquet"

type Some = str | Iterable[str] | None
type Conditions = Mapping[str, object] | None


def as_list(given: Any) -> list[Any]:
    """From none, one or several."""
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def selection(verb: Some, noun: Some, where: Conditions) -> Selection:
    values = {column: as_list(given) for column, given in (where or {}).items()}
    return Selection(None if verb is None else as_list(verb), None if noun is None else as_list(noun), values)


def clause_file(shard: str) -> str:
    return f"triples/{shard}.clauses.parquet"


def has_clauses(folder: Path) -> bool:
    """A run of format version 1 has none, until an upgrade has ended."""
    return has_artifact(folder, DOCUMENTS)


class RunClauses:
    def __init__(self, run: RunFolder) -> None:
        self.run = run
        if not has_clauses(run.folder):
            raise run.needs_upgrade("clauses")

    def origins(self, with_metadata: bool) -> Origins:
        documents = self.run.file(DOCUMENTS)
        return Origins(
            source_paths(self.run.file("corpus/files.parquet")), documents, dict(read_notes(documents)["columns"])
        )

    def batches(self, origins: Origins) -> Iterator[FlatClauses]:
        """One for each row group of the parses, which is read only if text is asked for."""
        for shard, path in stored_parses(self.run):
            clauses = pa.concat_tables([CLAUSES.empty_table(), *read_tables(self.run.file(clause_file(shard.name)))])
            sentences = clauses["sentence"].to_numpy()
            parses = open_table(path)
            column = parses.schema_arrow.names.index("sentence")
            for row_group in range(parses.num_row_groups):
                numbers = parses.metadata.row_group(row_group).column(column).statistics
                start, end = np.searchsorted(sentences, [numbers.min, numbers.max + 1])
                tokens = partial(parses.read_row_group, row_group, use_threads=False)
                yield FlatClauses(clauses[start:end], tokens, shard.group, origins)

    def spellings(self, typed: str, word_class: str) -> set[str]:
        lexicon = self.run.lexicon
        return {lexicon.spelling.word(typed), without_mark(lexicon.lemma(typed, word_class))}
