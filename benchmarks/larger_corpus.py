"""A corpus some times the size of a parsed one: copies of it, with the rarer words respelled in each.

A respelled word keeps its place in its tree, so the copies' parses are derived and not parsed again.
"""

from collections.abc import Iterator, Sequence
from compression import zstd
from functools import partial
from itertools import product
from multiprocessing import Pool
from pathlib import Path
from string import ascii_lowercase
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.corpus.batches import numbered
from verbspace.corpus.shards import parse_file, planned_shards
from verbspace.counts.vocabulary import frequencies
from verbspace.data.columns import Words
from verbspace.data.counted import WORD_CLASSES
from verbspace.data.parses import PARSES, coded
from verbspace.data.sentences import concatenated, sentence_texts
from verbspace.io.tables import open_table, read_table, write_tables
from verbspace.runtime.store import Tenant, tenants

# In real text, ten times the words have about five times the vocabulary and the pairs. These two give that.
COMMON_WORDS = 1000
RESPELLED_PERCENT = 60
# A file of so many of the parser's batches makes one shard.
BATCHES_IN_FILE = 9

# A parse file, and a row group of it.
type Batch = tuple[Path, int]


def _respelled(parses: pa.Table, copy: int, common: set[str]) -> dict[str, pa.Array]:
    """The forms and the lemmas. In the first copy they stay as they are."""
    ending = f"q{ascii_lowercase[copy]}"

    def is_respelled(lemma: str) -> bool:
        is_drawn = crc32(f"{ending} {lemma}".encode()) % 100 < RESPELLED_PERCENT
        return copy > 0 and lemma.isalpha() and lemma not in common and is_drawn

    tokens = np.flatnonzero(Words.of(parses["lemma"]).lowered().numbers(is_respelled, bool))
    columns = {}
    for name in ("form", "lemma"):
        words = Words.of(parses[name])
        columns[name] = words.replaced(tokens, Words(words.ids[tokens], concatenated(words.vocabulary, ending))).arrow()
    return columns


def _write_copy(folder: Path, common: set[str], copy: int, name: str, batches: Sequence[Batch]) -> None:
    """Its text has a sentence a line, and a blank line before each document."""

    def tables() -> Iterator[pa.Table]:
        last_line = last_document = 0
        for file, row_group in batches:
            parses = open_table(file).read_row_group(row_group, use_threads=False).combine_chunks()
            starts_sentence = np.diff(parses["sentence"], prepend=-1) != 0
            starts_document = np.diff(parses["document"], prepend=-1) != 0
            columns = dict(zip(parses.column_names, parses.columns, strict=True)) | _respelled(parses, copy, common)
            columns["file"] = np.zeros(len(parses), np.int32)
            columns["source"] = coded(columns["file"], [name])
            columns["document"] = last_document + np.cumsum(starts_document)
            columns["line"] = last_line + np.cumsum(starts_sentence) + np.cumsum(starts_document)
            last_line, last_document = columns["line"][-1], columns["document"][-1]
            table = pa.table(columns | {"starts_sentence": starts_sentence})
            blank_lines = pc.if_else(starts_document[starts_sentence], "\n", "")
            text.writelines(concatenated(blank_lines, sentence_texts(table), "\n").to_pylist())
            yield table.drop_columns("sentence")

    with zstd.open(folder / "text" / name, "wt", encoding="utf-8") as text:
        write_tables(folder / "parses" / name, PARSES, numbered(tables()))


def write_copies(run: Path, copies: int, folder: Path) -> None:
    """Fill `folder`/text and `folder`/parses, each with a file under the same name."""
    parser = Tenant.of_finished(run).parser
    files = [parse_file(run / "store", parser, shard.name) for shard in planned_shards(run / "corpus/shards.parquet")]
    batches = [(file, row_group) for file in files for row_group in range(open_table(file).num_row_groups)]
    parts = np.array_split(np.arange(len(batches)), -(-len(batches) // BATCHES_IN_FILE))
    common = set(frequencies(read_table(run / "counts/words.parquet"), WORD_CLASSES, size=COMMON_WORDS))
    jobs = [
        (copy, f"{copy}-{part[0]}.txt.zst", [batches[place] for place in part])
        for copy, part in product(range(copies), parts)
    ]
    (folder / "text").mkdir(parents=True)
    with Pool() as pool:
        pool.starmap(partial(_write_copy, folder, common), jobs)


def hand_over_parses(folder: Path, run: Path) -> None:
    """Put the derived parses where a run, which has cut the copies into shards, would put its own."""
    (tenant,) = tenants(run / "store")
    files = read_table(run / "corpus/files.parquet").to_pylist()
    for file, shard in zip(files, planned_shards(run / "corpus/shards.parquet"), strict=True):
        assert file["group"] == shard.group, "each file should make one shard"
        place = parse_file(run / "store", tenant.parser, shard.name)
        place.parent.mkdir(parents=True, exist_ok=True)
        (folder / "parses" / Path(file["path"]).name).rename(place)
