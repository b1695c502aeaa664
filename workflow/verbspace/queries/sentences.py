"""Stored parses as text: the sentences behind a phrase, and CoNLL-U."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.corpus.shards import Shard, parse_file, planned_shards
from verbspace.data.phrases import ROLES, Phrase
from verbspace.data.sentences import as_strings, by_sentence, concatenated, sentence_bounds, sentence_texts
from verbspace.data.views import LOGICAL, Arguments
from verbspace.data.words import without_mark
from verbspace.io.tables import open_table, read_table, read_tables
from verbspace.queries.folder import RunFolder


class Example(NamedTuple):
    sentence: str
    source: str
    line: int

    def has_names(self, phrase: Phrase) -> bool:
        """A name such as `north_korea` is looked up by its head word, which other names share."""
        sentence = self.sentence.lower()
        return all(
            part in sentence for noun in (phrase.subject, phrase.object) for part in noun.lower().split("_")[:-1]
        )


def stored_parses(run: RunFolder) -> Iterator[tuple[Shard, Path]]:
    shards = planned_shards(run.file("corpus/shards.parquet"), run.settings.corpus_fraction)
    for shard in shards:
        yield shard, run.file(parse_file(run.settings.store_folder, run.record.parser, shard.name))


def source_paths(run: RunFolder) -> dict[tuple[int, int], Path]:
    """Each corpus file, under its group and its number there."""
    files = read_table(run.file("corpus/files.parquet")).to_pylist()
    return {(row["group"], row["file"]): run.folder / row["path"] / (row.get("member") or "") for row in files}


def _word_lines(parses: pa.Table) -> pa.Array:
    bounds = sentence_bounds(parses)
    ids = np.arange(len(parses)) - np.repeat(bounds[:-1], np.diff(bounds)) + 1
    offsets = parses["head"].to_numpy()
    heads = np.where(offsets, ids + offsets, 0)
    ends_sentence = np.append(ids[1:], 1) == 1
    misc = pc.if_else(parses["space"].to_numpy() | ends_sentence, "_", "SpaceAfter=No")
    form, lemma, upos, tag, label = (as_strings(parses[name]) for name in ("form", "lemma", "upos", "tag", "label"))
    # A parse of format version 1 has no features.
    features = as_strings(parses["features"]) if "features" in parses.column_names else pa.repeat("", len(parses))
    features = pc.if_else(pc.equal(features, ""), "_", features)
    return concatenated(
        as_strings(ids), form, lemma, upos, tag, features, as_strings(heads), label, "_", misc, between="\t"
    )


def conllu(run: RunFolder) -> Iterator[str]:
    """The labels stay in the parser's own scheme."""
    copies: Counter[str] = Counter()
    for shard, path in stored_parses(run):
        # Two equal files make equal shards, and their sentences still need ids of their own.
        copies[shard.name] += 1
        name = shard.name if copies[shard.name] == 1 else f"{shard.name}.{copies[shard.name]}"
        for parses in read_tables(path):
            first_tokens = parses.take(sentence_bounds(parses)[:-1])
            sentences = concatenated(
                concatenated(f"# sent_id = {name}-", as_strings(first_tokens["sentence"])),
                concatenated("# source = ", as_strings(first_tokens["source"]), ":", as_strings(first_tokens["line"])),
                concatenated("# text = ", sentence_texts(parses)),
                by_sentence(_word_lines(parses), parses, "\n"),
                "\n",
                between="\n",
            )
            yield "".join(sentences.to_pylist())


def _clauses(arguments: pa.Table) -> set[tuple[int, int]]:
    return set(zip(arguments["sentence"].to_pylist(), arguments["position"].to_pylist(), strict=True))


def _sentences_with(phrase: Phrase, argument_file: Path) -> list[int]:
    of_verb = read_table(argument_file).filter(pc.field("verb") == phrase.verb)
    clauses_by_role = []
    for role in ROLES:
        if noun := getattr(phrase, role):
            of_noun = of_verb.filter(pc.field("noun") == noun)
            clauses_by_role.append(_clauses(of_noun.filter(LOGICAL.in_role(role, Arguments.of(of_noun)))))
    if phrase.oblique:
        is_oblique = (pc.field("noun") == phrase.oblique) & (pc.field("preposition") == phrase.preposition)
        clauses_by_role.append(_clauses(of_verb.filter(is_oblique)))
    clauses = set.intersection(*clauses_by_role) if clauses_by_role else _clauses(of_verb)
    return sorted({sentence for sentence, _ in clauses})


def _sentences_negating(verb: str, clause_file: Path) -> set[int]:
    clauses = read_table(clause_file, ["sentence", "verb", "negated"])
    return set(clauses.filter(pc.field("negated") & (pc.field("verb") == without_mark(verb)))["sentence"].to_pylist())


def _parses_of(sentences: list[int], path: Path) -> Iterator[pa.Table]:
    """Reads just the row groups that have one of them."""
    file = open_table(path)
    for group in range(file.num_row_groups):
        is_wanted = pc.is_in(file.read_row_group(group, ["sentence"])["sentence"], pa.array(sentences, pa.int32()))
        if pc.any(is_wanted).as_py():
            yield file.read_row_group(group).filter(is_wanted)


def examples(run: RunFolder, phrase: Phrase) -> Iterator[Example]:
    sources = source_paths(run)
    for shard, path in stored_parses(run):
        sentences = _sentences_with(phrase, run.file(f"triples/{shard.name}.arguments.parquet"))
        if phrase.negation and sentences:
            negating = _sentences_negating(phrase.verb, run.file(f"triples/{shard.name}.clauses.parquet"))
            sentences = sorted(negating.intersection(sentences))
        for parses in _parses_of(sentences, path) if sentences else ():
            first_tokens = parses.take(sentence_bounds(parses)[:-1]).to_pylist()
            for token, text in zip(first_tokens, sentence_texts(parses).to_pylist(), strict=True):
                yield Example(text, str(sources[shard.group, token["file"]]), token["line"])
