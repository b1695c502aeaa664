"""The step that writes the index. It reads the shards twice, to count and then to place."""

from collections.abc import Iterator
from itertools import batched
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.corpus.shards import planned_shards
from verbspace.counts.vocabulary import frequencies
from verbspace.data.clauses import CLAUSES
from verbspace.data.columns import Words, ranges, sorted_rows, truths
from verbspace.data.counted import WORD_CLASSES
from verbspace.data.sentences import TEXT_COLUMNS, concatenated, sentence_bounds, sentence_texts
from verbspace.data.words import to_array, without_mark
from verbspace.index.census import Census, word_arrays
from verbspace.index.placing import Buckets, GrowingColumn, ScatteredTable
from verbspace.index.quality import COMMON_WORDS, clause_qualities, sentence_penalties
from verbspace.index.records import ARGUMENT, CLAUSE, DOCUMENT, NOUN_USE, USES
from verbspace.index.strings import SENTENCES_IN_BLOCK, packed_block, starts_of
from verbspace.io.arrays import Blocks, write_arrays
from verbspace.io.files import scratch_folder
from verbspace.io.tables import read_table, read_tables

KEY = np.dtype([(name, np.int64) for name in ("group", "file", "document")])


class ShardClauses:
    """Its nouns and relations are spelled as in the census."""

    def __init__(self, file: Path) -> None:
        self.table = pa.concat_tables([CLAUSES.empty_table(), *read_tables(file)])
        lists = self.table["arguments"].combine_chunks()
        self.arguments = lists.flatten()
        self.widths = lists.value_lengths().to_numpy()
        self.verbs = Words.of(self.table["verb"].cast(pa.string()))
        self.nouns = Words.of(concatenated(self._field("head"), self._field("word"), between=" "))
        prepositions = self._field("preposition")
        has_preposition = pc.and_(pc.equal(self._field("role"), "oblique"), pc.not_equal(prepositions, ""))
        self.relations = Words.of(pc.if_else(has_preposition, prepositions, self._field("role")))

    def _field(self, name: str) -> pa.Array:
        return self.arguments.field(name).cast(pa.string())


class IndexWriter:
    def __init__(self, census: Census, common_words: set[str], scratch: Path) -> None:
        self.census = census
        self.common_words = common_words
        self.clause_buckets = Buckets(census.clause_counts)
        self.argument_buckets = Buckets(census.argument_counts)
        self.noun_buckets = Buckets(census.noun_counts)
        self.clauses = ScatteredTable(scratch / "clauses", CLAUSE, int(census.clause_counts.sum()))
        self.arguments = ScatteredTable(scratch / "arguments", ARGUMENT, int(census.argument_counts.sum()))
        self.by_noun = ScatteredTable(scratch / "by-noun", NOUN_USE, self.arguments.size)
        self.lines = GrowingColumn(scratch / "lines", np.int64)
        self.document_keys = [np.zeros(0, KEY)]
        self.document_count = 0
        self._last_key = np.full(1, -1, KEY)

    def _documents(self, clauses: pa.Table, group: int) -> np.ndarray:
        """Each clause's. One that goes on from the last shard keeps its number."""
        keys = np.zeros(len(clauses), KEY)
        keys["group"], keys["file"], keys["document"] = group, clauses["file"], clauses["document"]
        with_last = np.concatenate([self._last_key, keys])
        is_first = with_last[1:] != with_last[:-1]
        numbers = self.document_count - 1 + np.cumsum(is_first)
        self.document_keys.append(keys[is_first])
        self.document_count += int(is_first.sum())
        self._last_key = with_last[-1:]
        return numbers

    def _read_sentences(self, parse_file: Path, wanted: np.ndarray) -> tuple[list[str], np.ndarray]:
        """Their texts and their penalties."""
        texts: list[str] = []
        penalties = [np.zeros(0, np.int64)]
        for parses in read_tables(parse_file, [*TEXT_COLUMNS, "lemma", "upos"]):
            is_wanted = np.isin(parses["sentence"].to_numpy()[sentence_bounds(parses)[:-1]], wanted)
            all_texts = sentence_texts(parses)
            texts += all_texts.filter(is_wanted).to_pylist()
            penalties.append(sentence_penalties(parses, all_texts, self.common_words)[is_wanted])
        return texts, np.concatenate(penalties)

    def add(self, shard: ShardClauses, parse_file: Path, group: int) -> list[str]:
        """It returns the sentences that have a clause."""
        table = shard.table
        wanted, firsts, sentences = np.unique(table["sentence"].to_numpy(), return_index=True, return_inverse=True)
        texts, penalties = self._read_sentences(parse_file, wanted)
        verbs = sorted_rows(shard.verbs, self.census.verbs)

        clauses = np.zeros(len(table), CLAUSE)
        clauses["sentence"] = self.lines.size + sentences
        clauses["document"] = self._documents(table, group)
        clauses["start"] = table["start"]
        clauses["end"] = table["end"]
        clauses["first"] = self.argument_buckets.places(verbs, shard.widths)
        clauses["last"] = clauses["first"] + shard.widths
        clauses["quality"] = clause_qualities(table, penalties[sentences])
        clauses["passive"] = Words.of(table["voice"]).among({"passive"})
        clauses["negated"] = truths(table["negated"].combine_chunks())
        clauses["modal"] = ~Words.of(table["modal"]).among({""})
        clause_places = self.clause_buckets.places(verbs)
        self.clauses.put(clause_places, clauses)

        arguments = np.zeros(len(shard.arguments), ARGUMENT)
        arguments["clause"] = np.repeat(clause_places, shard.widths)
        arguments["relation"] = shard.relations.numbers(self.census.relations.index)
        arguments["noun"] = sorted_rows(shard.nouns, self.census.nouns)
        arguments["start"] = shard.arguments.field("start")
        arguments["end"] = shard.arguments.field("end")
        self.arguments.put(ranges(clauses["first"], clauses["last"]), arguments)

        noun_uses = np.zeros(len(arguments), NOUN_USE)
        noun_uses["clause"] = arguments["clause"]
        noun_uses["verb"] = np.repeat(verbs, shard.widths)
        noun_uses["relation"] = arguments["relation"]
        for use in USES:
            noun_uses[use] = np.repeat(clauses[use], shard.widths)
        self.by_noun.put(self.noun_buckets.places(arguments["noun"]), noun_uses)

        self.lines.extend(table["line"].to_numpy()[firsts])
        return texts

    def arrays(self) -> dict[str, np.ndarray | Blocks]:
        return {
            **word_arrays("verbs", self.census.verbs),
            **word_arrays("nouns", self.census.nouns),
            "noun_kinds": self.census.noun_kinds,
            "relations": to_array(self.census.relations),
            "clauses": self.clauses.blocks(),
            "clauses_starts": self.clause_buckets.starts,
            "arguments": self.arguments.blocks(),
            "arguments_starts": self.argument_buckets.starts,
            "by_noun": self.by_noun.blocks(),
            "by_noun_starts": self.noun_buckets.starts,
            "lines": self.lines.blocks(),
        }


def _document_records(keys: np.ndarray, metadata: Path) -> np.ndarray:
    table = read_table(metadata, KEY.names)
    stored = np.zeros(len(table), KEY)
    for name in table.column_names:
        stored[name] = table[name]
    rows = np.searchsorted(stored, keys)
    has_row = rows < np.searchsorted(stored, keys, "right")
    records = np.zeros(len(keys), DOCUMENT)
    records["group"], records["file"], records["row"] = keys["group"], keys["file"], np.where(has_row, rows, -1)
    return records


def _text_arrays(sentences: Iterator[str], path: Path) -> dict[str, np.ndarray | Blocks]:
    text = GrowingColumn(path, np.uint8)
    sizes = []
    for block in batched(sentences, SENTENCES_IN_BLOCK, strict=False):
        packed = np.frombuffer(packed_block(block), np.uint8)
        text.extend(packed)
        sizes.append(len(packed))
    return {"text": text.blocks(), "text_starts": starts_of(sizes)}


def write_index(
    plan: Path, parses: list[Path], clauses: list[Path], word_counts: Path, documents: Path, out: Path
) -> None:
    """`parses` and `clauses` have a file for each of the plan's first shards."""
    common_words = frequencies(read_table(word_counts), WORD_CLASSES, size=COMMON_WORDS)
    with scratch_folder(out) as scratch:
        writer = IndexWriter(Census(clauses, scratch / "spill"), set(map(without_mark, common_words)), scratch)

        def sentences() -> Iterator[str]:
            for number, shard in enumerate(planned_shards(plan)[: len(clauses)]):
                yield from writer.add(ShardClauses(clauses[number]), parses[number], shard.group)

        arrays = _text_arrays(sentences(), scratch / "text")
        arrays["documents"] = _document_records(np.concatenate(writer.document_keys), documents)
        write_arrays(out, arrays | writer.arrays())
